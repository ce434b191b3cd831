#include "bench/worker/work_clock.h"

#include <math.h>
#include <time.h>
#include <unistd.h>

#include "bench/helpers/linux.h"
#include "bench/support/progress.h"
#include "bench/worker/sampling.h"

/* A look at the scheduler's account takes a few microseconds. A wait for a CPU takes far longer
 * than this, so no look is needed where less time has passed. */
static const double SHORTEST_WAIT = 50e-6;

/* A look that was itself held up may or may not have seen that wait, and is repeated. */
enum { MOST_LOOKS = 4 };

static double started;
static double looked_at;

/* As of the last look. */
static double waited;
static double held_up, other_threads;

static double seconds_of(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double cpu_seconds(void) {
    return seconds_of(CLOCK_PROCESS_CPUTIME_ID);
}

double other_threads_seconds(void) {
    const double all = cpu_seconds();
    return all - seconds_of(CLOCK_THREAD_CPUTIME_ID);
}

/* The scheduler also counts the time for which a thread of this same process had the CPU. */
double work_clock_waited(void) {
    static int schedule = -1;
    if (schedule < 0) {
        schedule = linux_schedule_open(getpid());
    }
    const double held_up_now = (double)linux_schedule_read(schedule).waited_ns * 1e-9;
    const double other_threads_now = other_threads_seconds();
    waited += fmax(0, held_up_now - held_up - fmax(0, other_threads_now - other_threads));
    held_up = held_up_now;
    other_threads = other_threads_now;
    return waited;
}

/* Brings `waited` up to `looked_at`, and returns the time after that. */
static double look(double now) {
    for (uint32_t looks = 0; looks < MOST_LOOKS && now - looked_at > SHORTEST_WAIT; looks++) {
        looked_at = now;
        work_clock_waited();
        now = clock_seconds();
    }
    return now;
}

void work_clock_start(void) {
    started = look(clock_seconds());
    sampling_mark(true);
}

double work_clock_stop(void) {
    sampling_mark(false);
    const double now = clock_seconds();
    if (now - started <= SHORTEST_WAIT) {
        return now - started;
    }
    const double waited_before = waited;
    look(now);
    return fmax(0, looked_at - started - (waited - waited_before));
}
