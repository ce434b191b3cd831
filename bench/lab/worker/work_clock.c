#include "bench/lab/worker/work_clock.h"

#include <math.h>
#include <unistd.h>

#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/linux.h"
#include "bench/lab/worker/sampling.h"
#include "bench/lab/worker/thread_waits.h"

/* A look is a reading of the scheduler's account in /proc, and takes a few microseconds. Most waits
 * for a CPU take far longer than SHORTEST_WAIT, so no look is taken when less time than that has
 * passed. */
static const double SHORTEST_WAIT = 50e-6;

/* If the process loses its CPU during a look, the look may or may not have seen that wait. It is
 * then repeated, up to this many times. */
enum { MOST_LOOKS = 4 };

/* Noise can make very short work read less than no work at all, and a ratio needs a time above 0.
 */
static const double LEAST_SECONDS = 1e-9;

static double started;
static double looked_at;

/* A short wait just before or after the timed work cannot be told from one inside it, and would be
 * subtracted wrongly. So the result is never less than the first thread's CPU time. Reading that is
 * a system call, which would disturb short work. It is therefore read at the start only when a look
 * is taken anyway, or when the last timed work was long. */
static double ran_at_start; /* INFINITY if it was not read */
static bool was_long;

/* In seconds since the process began. */
typedef struct {
    double waited; /* the time for which the stopwatch stood still */
    /* The first thread's waits for a CPU, and the CPU time of the other threads. */
    double first_waited, others_ran;
    double idle; /* the time that passed, less the CPU time of all threads */
} Account;

/* As of the last look. */
static Account account;

double cpu_seconds(void) {
    return (double)clock_ns(CLOCK_PROCESS_CPUTIME_ID) * 1e-9;
}

static double first_thread_seconds(void) {
    return (double)clock_ns(CLOCK_THREAD_CPUTIME_ID) * 1e-9;
}

/* The first thread's clock is read last, so it is ahead by whatever time passes between the two
 * readings, such as that of an interrupt. A process without other threads must still get exactly 0,
 * or a later reading would seem to show their work. */
double other_threads_seconds(void) {
    const double all = cpu_seconds();
    return fmax(0, all - first_thread_seconds());
}

/* Adds the first thread's new waits to the account. The scheduler also calls it a wait when another
 * thread of this process has the CPU. That is the contestant's own work, so the other threads' CPU
 * time is subtracted. */
static void look_at_first_thread(void) {
    static int schedule = -1;
    if (schedule < 0) {
        schedule = linux_schedule_open(getpid());
    }
    const Account before = account;
    account.first_waited = (double)linux_schedule_read(schedule).waited_ns * 1e-9;
    account.others_ran = other_threads_seconds();
    account.idle = clock_seconds() - cpu_seconds();
    const double others_ran = fmax(0, account.others_ran - before.others_ran);
    account.waited += fmax(0, account.first_waited - before.first_waited - others_ran);
}

/* Adds the other threads' new waits to the account. Threads may wait side by side, or while one of
 * them works, so their waits count only as far as the whole process was idle. This look takes
 * longer the more threads there are. It is always taken after a look at the first thread, and
 * outside the timed work. */
static void look_at_other_threads(void) {
    static Account before;
    static double others_waited_before;
    const double others_waited = thread_waits_so_far();
    if (others_waited > others_waited_before) {
        const double waits =
            others_waited - others_waited_before + account.first_waited - before.first_waited;
        const double lost = fmin(waits, account.idle - before.idle);
        account.waited = fmax(account.waited, before.waited + lost);
    }
    before = account;
    others_waited_before = others_waited;
}

double work_clock_waited(void) {
    look_at_first_thread();
    look_at_other_threads();
    return account.waited;
}

/* Brings the first thread's account up to `looked_at`, and returns the time after that. */
static double look(double now) {
    for (uint32_t looks = 0; looks < MOST_LOOKS && now - looked_at > SHORTEST_WAIT; looks++) {
        looked_at = now;
        look_at_first_thread();
        now = clock_seconds();
    }
    return now;
}

static void start_stopwatch(void) {
    ran_at_start = INFINITY;
    started = clock_seconds();
    if (was_long || started - looked_at > SHORTEST_WAIT) {
        look(started);
        look_at_other_threads();
        ran_at_start = first_thread_seconds();
        started = look(clock_seconds());
    }
    sampling_mark(true);
}

static double read_stopwatch(void) {
    sampling_mark(false);
    const double now = clock_seconds();
    was_long = now - started > SHORTEST_WAIT;
    if (!was_long) {
        return now - started;
    }
    const double ran = fmax(0, first_thread_seconds() - ran_at_start);
    const double waited_before = account.waited;
    look(now);
    look_at_other_threads();
    return fmax(looked_at - started - (account.waited - waited_before), fmin(ran, now - started));
}

/* What the stopwatch reads if it is stopped at once; NAN until that is measured. */
static double own_seconds = NAN;

/* The clock may tick only every 10 ns, so this takes the mean of many readings. Those that an
 * interrupt or a cold cache has lengthened are left out. */
static double measure_own_seconds(void) {
    enum { READINGS = 64 };
    double readings[READINGS];
    double least = INFINITY;
    for (size_t i = 0; i < READINGS; i++) {
        start_stopwatch();
        readings[i] = read_stopwatch();
        least = fmin(least, readings[i]);
    }
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < READINGS; i++) {
        if (readings[i] <= 2 * least) {
            sum += readings[i];
            count++;
        }
    }
    return sum / count;
}

void work_clock_start(void) {
    if (isnan(own_seconds)) {
        own_seconds = measure_own_seconds();
    }
    start_stopwatch();
}

double work_clock_stop(void) {
    return fmax(read_stopwatch() - own_seconds, LEAST_SECONDS);
}
