/* guard "NANOSECONDS CPU_NANOSECONDS MEMORY OUTPUT STACK" PROGRAM [ARGUMENT...]
 *
 * Runs one program within limits, of which 0 is none, and reports how it ended (guard.h). It is a
 * process of its own for two reasons: it outlives a `kill -9` of gridlab long enough to end the
 * program, and a child's peak memory starts from its parent's, so that parent must be small. */
#include "bench/helpers/guard.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bench/helpers/linux.h"

enum { FIRST_WORD = 2, LOOK_EVERY_NS = 25000000 };

typedef struct {
    uint64_t nanoseconds, cpu_ns, memory, output, stack;
} Limits;

static uint64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void set_soft_limit(int resource, uint64_t value) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
    setrlimit(resource, &limit);
}

/* Returns only after a failure. */
static void become_program(char **argv, Limits limits) {
    setpgid(0, 0);
    linux_end_with_parent(SIGKILL);
    set_soft_limit(RLIMIT_CORE, 0);
    if (limits.stack != 0) {
        set_soft_limit(RLIMIT_STACK, limits.stack);
    }
    if (limits.memory != 0 && !linux_sees_processes()) {
        set_soft_limit(RLIMIT_DATA, 2 * limits.memory); /* cruder, but it needs no watching */
    }
    if (limits.cpu_ns != 0 && !linux_sees_processes()) {
        set_soft_limit(RLIMIT_CPU, limits.cpu_ns / 1000000000 + 1);
    }
    if (limits.output != 0) {
        set_soft_limit(RLIMIT_FSIZE, limits.output);
    }
    signal(SIGXFSZ, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execvp(argv[FIRST_WORD], argv + FIRST_WORD);
}

/* The pipe closes by itself on a successful exec; otherwise it carries errno. */
static pid_t start(char **argv, Limits limits, int32_t *cause) {
    int ends[2];
    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0) {
        *cause = errno;
        return child;
    }
    if (child == 0) {
        close(ends[0]);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        become_program(argv, limits);
        const int32_t failed = errno;
        _exit(write(ends[1], &failed, sizeof failed) > 0 ? 127 : 126);
    }
    close(ends[1]);
    return read(ends[0], cause, sizeof *cause) > 0 ? -1 : child;
}

static bool has_ended(pid_t child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

/* Waits until the child ends or must be ended. Without a limit on memory or CPU time it never
 * wakes to look. Threads that run side by side count once, since they are mostly a runtime's. */
static Ending watch(pid_t child, Limits limits, const sigset_t *signals, uint64_t started,
                    GuardReport *report) {
    const bool looks = limits.memory != 0 || limits.cpu_ns != 0;
    while (!has_ended(child)) {
        const uint64_t elapsed = now_ns() - started;
        if (elapsed >= limits.nanoseconds) {
            return ENDING_OUT_OF_TIME;
        }
        const uint64_t left = limits.nanoseconds - elapsed;
        const uint64_t nap = looks && left > LOOK_EVERY_NS ? LOOK_EVERY_NS : left;
        const struct timespec timeout = {(time_t)(nap / 1000000000), (int32_t)(nap % 1000000000)};
        const int received = sigtimedwait(signals, NULL, &timeout);
        if (received > 0 && received != SIGCHLD) {
            return ENDING_STOPPED;
        }
        const Consumption used =
            received < 0 && looks ? linux_consumption(limits.memory) : (Consumption){0};
        report->cpu_ns = used.cpu_ns > report->cpu_ns ? used.cpu_ns : report->cpu_ns;
        if (limits.memory != 0 && used.resident_bytes > limits.memory) {
            report->peak_bytes = used.resident_bytes;
            return ENDING_OUT_OF_MEMORY;
        }
        if (limits.cpu_ns != 0 && used.cpu_ns > limits.cpu_ns &&
            now_ns() - started > limits.cpu_ns) {
            return ENDING_OUT_OF_CPU;
        }
    }
    return ENDING_EXITED;
}

/* Orphans become this process's children, even those that left the group. */
static bool end_orphans(pid_t group) {
    pid_t reaped = 0;
    while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0) {
    }
    if (reaped < 0) {
        return false;
    }
    kill(-group, SIGKILL);
    do {
        linux_kill_descendants();
    } while (linux_sees_processes() && waitpid(-1, NULL, 0) > 0);
    return true;
}

static GuardReport supervise(char **argv, Limits limits, const sigset_t *signals) {
    GuardReport report = {.ending = ENDING_NOT_STARTED};
    const uint64_t started = now_ns();
    const pid_t child = start(argv, limits, &report.code);
    if (child < 0) {
        return report;
    }
    report.ending = watch(child, limits, signals, started, &report);
    report.wall_ns = now_ns() - started;
    kill(child, SIGKILL);
    int status = 0;
    uint64_t cpu_ns = 0;
    const uint64_t peak = linux_reap(child, &status, &cpu_ns);
    report.cpu_ns = cpu_ns > report.cpu_ns ? cpu_ns : report.cpu_ns;
    report.peak_bytes = peak > report.peak_bytes ? peak : report.peak_bytes;
    report.left_children = end_orphans(child);
    report.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    if (report.ending != ENDING_EXITED) {
        return report;
    }
    if (limits.memory != 0 && report.peak_bytes > limits.memory) {
        report.ending = ENDING_OUT_OF_MEMORY;
    } else if (limits.output != 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ) {
        report.ending = ENDING_TOO_MUCH_OUTPUT;
    } else if (limits.cpu_ns != 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) {
        report.ending = ENDING_OUT_OF_CPU;
    } else if (WIFSIGNALED(status)) {
        report.ending = ENDING_SIGNALLED;
    }
    return report;
}

int main(int argc, char **argv) {
    if (argc <= FIRST_WORD) {
        return 2;
    }
    Limits limits;
    char *next = argv[1];
    limits.nanoseconds = strtoull(next, &next, 10);
    limits.cpu_ns = strtoull(next, &next, 10);
    limits.memory = strtoull(next, &next, 10);
    limits.output = strtoull(next, &next, 10);
    limits.stack = strtoull(next, &next, 10);
    limits.nanoseconds = limits.nanoseconds != 0 ? limits.nanoseconds : INT64_MAX;
    fcntl(GUARD_REPORT_DESCRIPTOR, F_SETFD, FD_CLOEXEC);

    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    setsid(); /* a signal to gridlab's whole group must not take the guard with it */
    linux_end_with_parent(SIGTERM);
    linux_adopt_orphans();
    const GuardReport report = supervise(argv, limits, &signals);
    return write(GUARD_REPORT_DESCRIPTOR, &report, sizeof report) == sizeof report ? 0 : 3;
}
