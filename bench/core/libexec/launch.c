#define _GNU_SOURCE
#include "bench/core/libexec/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/folder.h"
#include "bench/core/libexec/linux.h"

static void set_soft_limit(uint32_t resource, uint64_t value) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
    setrlimit(resource, &limit);
}

static void set_limits(const Orders *orders) {
    set_soft_limit(RLIMIT_CORE, 0);
    if (orders->stack != 0) {
        set_soft_limit(RLIMIT_STACK, orders->stack);
    }
    if (orders->file_bytes != 0) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){orders->file_bytes, orders->file_bytes});
    }
    if (linux_sees_processes()) {
        return;
    }
    /* Without /proc the guard cannot watch the program's memory and CPU time. The kernel's own
     * limits are cruder, and stand in. */
    if (orders->memory != 0) {
        set_soft_limit(RLIMIT_DATA, 2 * orders->memory);
    }
    if (orders->cpu_ns != 0) {
        set_soft_limit(RLIMIT_CPU, orders->cpu_ns / 1000000000 + 1);
    }
}

static bool redirect(int descriptor, const char *path, int flags) {
    if (path == NULL) {
        return true;
    }
    const int file = open(path, flags | O_CLOEXEC, 0600);
    return file >= 0 && dup2(file, descriptor) == descriptor;
}

static bool bring_program_files(const char *files, const char *folder) {
    return folder != NULL ? folder_link_files(folder, files) : chdir(files) == 0;
}

static bool enter_folder(const Orders *orders, const char *folder) {
    if (orders->program_files != NULL && !bring_program_files(orders->program_files, folder)) {
        return false;
    }
    if (folder != NULL && orders->stays_here == 0 && chdir(folder) != 0) {
        return false;
    }
    const bool has_own_environment = folder != NULL && orders->folder != NULL;
    if (has_own_environment &&
        (clearenv() != 0 || setenv("HOME", folder, 1) != 0 || setenv("TMPDIR", folder, 1) != 0 ||
         setenv(FOLDER_VARIABLE, folder, 1) != 0)) {
        return false;
    }
    for (char **word = orders->words; *word != NULL; word++) {
        char *variable = orders_value(*word, "set");
        if (variable != NULL && putenv(variable) != 0) {
            return false;
        }
    }
    return true;
}

/* Returns only after a failure. In a session of its own, the program cannot join the guard's
 * group. */
static void become_program(const Orders *orders, const char *folder, const Confinement *confinement,
                           volatile Start *start) {
    if (orders->is_hook == 0) {
        setsid();
    }
    linux_end_with_parent(SIGKILL);
    set_limits(orders);
    signal(SIGXFSZ, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (!redirect(STDIN_FILENO, orders->input, O_RDONLY) ||
        !redirect(STDOUT_FILENO, orders->output, O_WRONLY | O_CREAT | O_TRUNC) ||
        !redirect(STDERR_FILENO, orders->messages, O_WRONLY | O_CREAT | O_TRUNC) ||
        !enter_folder(orders, folder)) {
        return;
    }
    if (orders->confined != 0 && !confinement_enter(confinement, orders)) {
        return;
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    start->page_faults = (uint64_t)usage.ru_minflt;
    start->waited_ns = linux_schedule(getpid()).waited_ns;
    start->cpu_ns = clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    start->at_ns = clock_ns(CLOCK_MONOTONIC);
    execvp(orders->command[0], orders->command);
}

pid_t launch(const Orders *orders, const char *folder, Confinement *confinement,
             const volatile Start **start) {
    if (orders->confined != 0 && !confinement_prepare(confinement, orders, folder)) {
        return -1;
    }
    Start *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return -1;
    }
    *start = shared;
    shared->at_ns = clock_ns(CLOCK_MONOTONIC);
    const pid_t child = fork();
    if (child == 0) {
        become_program(orders, folder, confinement, shared);
        shared->failure = errno;
        _exit(127);
    }
    return child;
}
