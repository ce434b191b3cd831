#include "bench/core/process/forked.h"

#include <errno.h>
#include <glib-unix.h>
#include <math.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "bench/core/base/interrupt.h"
#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/linux.h"

/* Nothing is written to the pipe `lifeline`. The child holds its other end, so poll reports it as
 * closed when the child is gone. */
static GuardReport wait_for(pid_t child, int lifeline, double seconds) {
    const double started = clock_seconds();
    struct pollfd watched[] = {{lifeline, POLLIN, 0}, {interrupt_descriptor(), POLLIN, 0}};
    int ready = -1;
    while (ready < 0) {
        const double left = fmax(0, started + seconds - clock_seconds());
        ready = poll(watched, G_N_ELEMENTS(watched), (int)(fmin(left, 1e6) * 1000));
    }
    const bool ended = watched[0].revents != 0;
    if (!ended) {
        kill(child, SIGKILL);
    }
    int status = 0;
    waitpid(child, &status, 0);
    const Ending by_itself = WIFSIGNALED(status) ? ENDING_SIGNALLED : ENDING_EXITED;
    return (GuardReport){.ending = ended ? by_itself : ENDING_OUT_OF_TIME,
                         .code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
                         .wall_ns = (uint64_t)((clock_seconds() - started) * 1e9)};
}

/* Held while a lifeline's other end is open here, so that no other thread's child inherits it. */
G_LOCK_DEFINE_STATIC(forking);

bool forked_call(void (*work)(void *data), void *data, size_t bytes, double seconds,
                 GuardReport *ending, GError **error) {
    void *shared = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int lifeline[2];
    G_LOCK(forking);
    if (shared == MAP_FAILED || !g_unix_open_pipe(lifeline, FD_CLOEXEC, NULL)) {
        G_UNLOCK(forking);
        return failure(error, EXIT_SYSTEM, "cannot prepare a process: %s", g_strerror(errno));
    }
    memcpy(shared, data, bytes);
    fflush(NULL);
    const pid_t child = fork();
    const int cause = errno;
    if (child == 0) {
        linux_end_with_parent(SIGKILL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        interrupt_leave_to_parent();
        work(shared);
        _exit(0);
    }
    close(lifeline[1]);
    G_UNLOCK(forking);
    if (child > 0) {
        *ending = wait_for(child, lifeline[0], seconds);
        memcpy(data, shared, bytes);
    }
    close(lifeline[0]);
    munmap(shared, bytes);
    return child > 0 ? interrupt_check(error)
                     : failure(error, EXIT_SYSTEM, "cannot start a process: %s", g_strerror(cause));
}
