/* Theory of operation
 *
 * The guard is a small program that stands between gridlab and each program that gridlab runs. It
 * enforces the limits, confines user code, measures what the program used, and leaves no process
 * behind. Its arguments are called its orders (orders.h), and core/process/child.c is gridlab's
 * side of all this.
 *
 * Every run involves three processes. gridlab starts the guard, directly or through hyperfine, and
 * the guard forks the process that becomes the program. The guard is a separate process for two
 * reasons. It outlives a `kill -9` of gridlab for long enough to end the program. And Linux starts
 * a child's peak memory at its parent's, so the program's parent must be small.
 *
 * The program inherits the guard's standard streams. Its input is a file, or a socket on which
 * gridlab sends a worker its requests. Its output and its messages are two pipes that gridlab
 * reads, so they never pass through the guard. A third pipe is the guard's descriptor 3, which the
 * program does not inherit. The guard writes one GuardReport to it, when everything is over. Under
 * hyperfine, which passes on no pipes, the orders name files for the input, the output and the
 * report.
 *
 * Before it forks, the guard claims an empty folder for the program (folder.c), flushes the branch
 * predictor if the process timer asks for that (predictor.h), and makes the sandbox's rules
 * (confinement.c). The forked process starts a new session, sets its resource limits, enters the
 * folder and the sandbox, and then executes the program (launch.c). Just before that last step it
 * notes the time and what it has used so far in a page that it shares with the guard, so that none
 * of this set-up counts as the program's. If a step fails, it leaves errno in that page instead.
 *
 * The sandbox has three layers. Landlock, the kernel's access control for unprivileged processes,
 * decides which files may be opened. A seccomp filter refuses the system calls that Landlock does
 * not cover, such as socket. A second filter passes a few calls to the broker (broker.c), a part of
 * the guard that decides them one by one. The kernel announces those calls on a descriptor, which
 * the forked process sends to the guard through a pair of sockets. The guard itself is never
 * confined, and a confined program can neither signal nor trace it.
 *
 * While the program runs, the guard sleeps in poll. It wakes when the broker has a call to answer,
 * when SIGCHLD says that a child has ended, when the time is up, and when SIGTERM tells it to stop.
 * gridlab sends that signal, and so does the kernel when the guard's parent dies. If there is a
 * limit on memory or CPU time, the guard also wakes every 25 ms to take a "look": it adds up what
 * all of its descendants use, from /proc, and measures the folder. A run that is timed in a race
 * has no such limits, so that no look disturbs it. The process timer asks for looks only for a
 * program with several threads or processes, where they are the only way to tell sleeping from
 * waiting for a CPU. In the first run of a program that has no input, the looks also find out
 * whether it reads the terminal (terminal.h).
 *
 * However the run ends, the guard kills and reaps the program, and `account` works out what it
 * used. The time that gridlab goes by is `work_ns`, which leaves out the waits for a CPU. The guard
 * is a subreaper, so any process that the program left behind has become its child, even one that
 * left the session. It kills those until none remains, empties the folder, and writes the
 * report. Only what a user's hook has left running is spared until gridlab stops the guard. */
#define _GNU_SOURCE
#include "bench/core/libexec/guard.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/folder.h"
#include "bench/core/libexec/launch.h"
#include "bench/core/libexec/linux.h"
#include "bench/core/libexec/predictor.h"
#include "bench/core/libexec/terminal.h"

enum { SHORTEST_NAP_NS = 2000000, LONGEST_NAP_NS = 25000000 };

/* The scheduler's account of the first thread may lack that thread's last moments, in which the
 * process ends. They take up to this long. */
enum { UNACCOUNTED_NS = 200000 };

/* A program under way. */
typedef struct {
    const Orders *orders;
    const char *folder;
    Confinement confinement;
    int signals;  /* a signalfd for the signals that the guard has blocked */
    int terminal; /* from terminal_open; or -1 */
    pid_t child;
    const volatile Start *start;
    GuardReport report;

    /* The time from one look to the next counts as sleep, unless the program was awake at both
     * looks. */
    uint64_t looked_at_ns, asleep_ns;
    bool was_awake;
    uint64_t waited_before_nap_ns; /* the guard's own waits for a CPU, as of its last sleep */
} Watch;

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t most(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static uint64_t minus_or_zero(uint64_t a, uint64_t b) {
    return a > b ? a - b : 0;
}

static uint64_t elapsed_ns(const Watch *watch) {
    return minus_or_zero(clock_ns(CLOCK_MONOTONIC), watch->start->at_ns);
}

static bool has_ended(pid_t child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

static bool needs_looks(const Orders *orders) {
    return orders->memory != 0 || orders->cpu_ns != 0 || orders->watches_sleep != 0 ||
           orders->watches_terminal != 0;
}

static void count_sleep(Watch *watch, uint64_t elapsed, bool awake) {
    watch->asleep_ns += watch->was_awake && awake ? 0 : minus_or_zero(elapsed, watch->looked_at_ns);
    watch->looked_at_ns = elapsed;
    watch->was_awake = awake;
}

static bool is_folder_full(const Watch *watch) {
    return watch->folder != NULL && watch->orders->folder_bytes != 0 &&
           folder_bytes(watch->folder) > watch->orders->folder_bytes;
}

/* Only the guard can see that a program has filled the disk, because it empties the program's
 * folder before gridlab hears of the end. */
static void note_full_disk(Watch *watch) {
    struct statvfs disk;
    if (watch->folder != NULL && statvfs(watch->folder, &disk) == 0 && disk.f_blocks > 0) {
        watch->report.filled_disk |= (getuid() == 0 ? disk.f_bfree : disk.f_bavail) == 0;
    }
}

/* Measures the program and its descendants. Returns the limit that they have passed, or
 * ENDING_EXITED if there is none. */
static Ending look(Watch *watch) {
    const Orders *orders = watch->orders;
    const Consumption used = linux_consumption(orders->memory);
    const uint64_t elapsed = elapsed_ns(watch);
    count_sleep(watch, elapsed, used.awake);
    note_full_disk(watch);
    watch->report.cpu_ns = most(watch->report.cpu_ns, used.cpu_ns);
    if (orders->memory != 0 && used.resident_bytes > orders->memory) {
        watch->report.peak_bytes = used.resident_bytes;
        return ENDING_OUT_OF_MEMORY;
    }
    if (orders->cpu_ns != 0 && used.cpu_ns > orders->cpu_ns) {
        return ENDING_OUT_OF_CPU;
    }
    if (orders->threads != 0 && used.threads > orders->threads) {
        return ENDING_TOO_MANY_THREADS;
    }
    if (terminal_was_read(watch->terminal)) {
        return ENDING_READ_TERMINAL;
    }
    return is_folder_full(watch) ? ENDING_FOLDER_FULL : ENDING_EXITED;
}

/* The time so far without the waits for a CPU, as far as those are known. */
static uint64_t work_so_far(const Watch *watch) {
    const uint64_t elapsed = elapsed_ns(watch);
    if (needs_looks(watch->orders)) {
        return least(elapsed, watch->report.cpu_ns + watch->asleep_ns);
    }
    return minus_or_zero(elapsed, linux_schedule(watch->child).waited_ns);
}

/* Sleeps for that long or until a signal comes, and lets the broker answer meanwhile. Returns the
 * signal, or 0. */
static uint32_t take_nap(Watch *watch, uint64_t nanoseconds) {
    Broker *broker = &watch->confinement.broker;
    const uint64_t until = clock_ns(CLOCK_MONOTONIC) + nanoseconds;
    for (uint64_t left = nanoseconds; left > 0;
         left = minus_or_zero(until, clock_ns(CLOCK_MONOTONIC))) {
        watch->waited_before_nap_ns = linux_schedule(getpid()).waited_ns;
        struct pollfd watched[] = {{watch->signals, POLLIN, 0},
                                   {broker_descriptor(broker), POLLIN, 0}};
        const struct timespec timeout = timespec_of(left);
        ppoll(watched, 2, &timeout, NULL);
        struct signalfd_siginfo received;
        if (watched[0].revents != 0 && read(watch->signals, &received, sizeof received) > 0) {
            return received.ssi_signo;
        }
        if (watched[1].revents != 0) {
            broker_serve(broker, watched[1].revents);
        }
    }
    return 0;
}

/* Waits until the child ends or must be ended. */
static Ending wait_for_end(Watch *watch) {
    const Orders *orders = watch->orders;
    const uint64_t allowed = orders->nanoseconds != 0 ? orders->nanoseconds : INT64_MAX;
    for (uint64_t worked = 0; worked < allowed; worked = work_so_far(watch)) {
        uint64_t nap = most(allowed - worked, SHORTEST_NAP_NS);
        if (needs_looks(orders)) {
            const uint64_t usual =
                orders->watches_sleep != 0 ? elapsed_ns(watch) / 8 : LONGEST_NAP_NS;
            nap = least(nap, least(most(usual, SHORTEST_NAP_NS), LONGEST_NAP_NS));
        }
        if (take_nap(watch, nap) == SIGTERM) {
            return ENDING_STOPPED;
        }
        if (has_ended(watch->child)) {
            return ENDING_EXITED;
        }
        const Ending passed = needs_looks(orders) ? look(watch) : ENDING_EXITED;
        if (passed != ENDING_EXITED) {
            return passed;
        }
    }
    return ENDING_OUT_OF_TIME;
}

static uint64_t nanoseconds_of(struct timeval time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_usec * 1000;
}

/* Reaps the child, fills in the report's figures, and returns the wait status.
 *
 * The hard part is `work_ns`. A program that never slept has only its CPU time. If it slept and its
 * first thread did all of the work, the scheduler's account of that thread is exact, and its waits
 * for a CPU are subtracted from the wall time. So is the guard's own wait for a CPU after the
 * program ended. The accounts of other threads vanish when they end, so a program with such threads
 * gets its CPU time plus the sleep that the looks have seen. */
static int account(Watch *watch) {
    GuardReport *report = &watch->report;
    const volatile Start *start = watch->start;
    const uint64_t guard_waited = linux_schedule(getpid()).waited_ns - watch->waited_before_nap_ns;
    report->wall_ns = elapsed_ns(watch);
    kill(watch->child, SIGKILL);
    const Schedule first = linux_schedule(watch->child);
    clockid_t threads_clock = 0;
    const uint64_t threads_ns =
        clock_getcpuclockid(watch->child, &threads_clock) == 0 ? clock_ns(threads_clock) : 0;
    int status = 0;
    struct rusage usage = {0};
    wait4(watch->child, &status, 0, &usage);

    const uint64_t all_ns = nanoseconds_of(usage.ru_utime) + nanoseconds_of(usage.ru_stime);
    const uint64_t slack_ns = UNACCOUNTED_NS + all_ns / 100;
    report->cpu_ns =
        most(minus_or_zero(all_ns, start->cpu_ns), minus_or_zero(report->cpu_ns, start->cpu_ns));
    report->peak_bytes = most(report->peak_bytes, (uint64_t)usage.ru_maxrss * 1024);
    report->page_faults =
        minus_or_zero((uint64_t)(usage.ru_minflt + usage.ru_majflt), start->page_faults);
    report->alone = first.ran_ns != 0 && first.ran_ns + slack_ns >= all_ns;
    report->has_threads = first.ran_ns != 0 && threads_ns > first.ran_ns + slack_ns;

    const bool slept = usage.ru_nvcsw > 1; /* the program's end is one voluntary switch */
    const uint64_t waited = minus_or_zero(first.waited_ns, start->waited_ns) + guard_waited;
    count_sleep(watch, report->wall_ns, watch->looked_at_ns != 0);
    uint64_t work_ns = report->cpu_ns;
    if (slept && report->alone) {
        work_ns = most(work_ns, minus_or_zero(report->wall_ns, waited));
    } else if (slept) {
        work_ns += watch->asleep_ns;
    }
    report->work_ns = least(work_ns, report->wall_ns);
    return status;
}

/* Reaps the children that have ended, and returns whether any is still running. Orphans become the
 * guard's children, even those that left the program's process group. */
static bool reap_orphans(void) {
    pid_t reaped = 0;
    while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0) {
    }
    return reaped == 0;
}

static void kill_orphans(void) {
    do {
        linux_kill_descendants();
    } while (linux_sees_processes() && waitpid(-1, NULL, 0) > 0);
}

/* Kills whatever the program has left running, and returns whether there was anything. */
static bool end_orphans(pid_t group) {
    if (!reap_orphans()) {
        return false;
    }
    kill(-group, SIGKILL);
    kill_orphans();
    return true;
}

/* Lets what a hook has left running live until the guard is stopped. */
static void outlast_hook(const GuardReport *report, const sigset_t *signals) {
    bool is_stopped = report->ending == ENDING_STOPPED;
    while (!is_stopped && reap_orphans()) {
        is_stopped = sigwaitinfo(signals, NULL) == SIGTERM;
    }
    kill_orphans();
}

/* Classifies the end of a child that the guard did not stop. It may still have passed a limit since
 * the last look, or have been ended by the kernel for passing one. */
static Ending ending_of(const Watch *watch, int status) {
    const Orders *orders = watch->orders;
    const int signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (orders->memory != 0 && watch->report.peak_bytes > orders->memory) {
        return ENDING_OUT_OF_MEMORY;
    }
    if (orders->file_bytes != 0 && signal_number == SIGXFSZ) {
        return ENDING_TOO_MUCH_OUTPUT;
    }
    if (orders->cpu_ns != 0 && signal_number == SIGXCPU) {
        return ENDING_OUT_OF_CPU;
    }
    if (is_folder_full(watch)) {
        return ENDING_FOLDER_FULL;
    }
    if (terminal_was_read(watch->terminal)) {
        return ENDING_READ_TERMINAL;
    }
    return signal_number != 0 ? ENDING_SIGNALLED : ENDING_EXITED;
}

static GuardReport supervise(const Orders *orders, const char *folder, const sigset_t *signals) {
    Watch watch = {.orders = orders,
                   .folder = folder,
                   .confinement.broker = NO_BROKER,
                   .signals = signalfd(-1, signals, SFD_CLOEXEC | SFD_NONBLOCK),
                   .terminal = orders->watches_terminal != 0 ? terminal_open() : -1,
                   .was_awake = true};
    GuardReport *report = &watch.report;
    predictor_flush(orders->flush_branches);
    watch.child =
        watch.signals >= 0 ? launch(orders, folder, &watch.confinement, &watch.start) : -1;
    if (watch.child < 0) {
        return (GuardReport){.ending = ENDING_NOT_STARTED, .code = errno};
    }
    report->ending = wait_for_end(&watch);
    const int status = account(&watch);
    note_full_disk(&watch);
    report->left_children = orders->is_hook == 0 && end_orphans(watch.child);
    report->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    report->guard_cpu_ns = watch.start->cpu_ns;
    if (watch.start->failure != 0) {
        return (GuardReport){.ending = ENDING_NOT_STARTED, .code = watch.start->failure};
    }
    if (report->ending == ENDING_EXITED) {
        report->ending = ending_of(&watch, status);
    }
    return *report;
}

/* The folder is emptied before the run too, since a guard that used it earlier may have been killed
 * before it could clean up. */
static GuardReport supervise_in_folder(const Orders *orders, const sigset_t *signals) {
    char folder[PATH_MAX];
    if (!folder_claim(orders->folder, folder)) {
        return (GuardReport){.ending = ENDING_NOT_STARTED, .code = errno};
    }
    folder_empty(folder);
    const GuardReport report = supervise(orders, folder, signals);
    folder_empty(folder);
    return report;
}

#ifdef GRIDLAB_SANITIZED
/* A guard keeps what it allocates until it ends, and a search for leaks would double its time. */
int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void) {
    return 1;
}
#endif

int main(int argc, char **argv) {
    Orders orders;
    if (!orders_read(argc, argv, &orders)) {
        return 2;
    }
    const int destination = orders.report != NULL
                                ? open(orders.report, O_WRONLY | O_CREAT | O_TRUNC, 0600)
                                : GUARD_REPORT_DESCRIPTOR;
    fcntl(destination, F_SETFD, FD_CLOEXEC);

    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT); /* Ctrl-C reaches a hook's guard, which leaves it to gridlab */
    sigprocmask(SIG_BLOCK, &signals, NULL);
    if (orders.is_hook == 0) {
        setsid(); /* a signal to gridlab's whole group must not take the guard with it */
    }
    linux_end_with_parent(SIGTERM);
    linux_adopt_orphans();
    const bool needs_folder = orders.folder != NULL && orders.kept_folder == NULL;
    GuardReport report = needs_folder ? supervise_in_folder(&orders, &signals)
                                      : supervise(&orders, orders.kept_folder, &signals);
    /* Under hyperfine, whatever the guard spends after it has read its own CPU time counts as the
     * program's. So it first closes the descriptors that hold the sandbox's rules and filters. */
    closefrom(destination + 1);
    report.guard_cpu_ns += clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    signal(SIGPIPE, SIG_IGN); /* gridlab may be gone, and the guard still has work to do */
    const bool has_reported = write(destination, &report, sizeof report) == sizeof report;
    if (orders.is_hook != 0) {
        outlast_hook(&report, &signals);
    }
    if (!has_reported) {
        return 3;
    }
    return report.ending == ENDING_OUT_OF_TIME ? 1 : 0;
}
