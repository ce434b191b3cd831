#define _GNU_SOURCE
#include "bench/lab/worker/work_clock.h"

#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <stdbool.h>
#include <unistd.h>

#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/linux.h"
#include "bench/lab/worker/sampling.h"

/* ---- The waits of a contestant's other threads ---- */

/* When a thread ends, the scheduler's account of its waits goes with it. So the worker defines
 * pthread_create, which comes before the C library's for every variant and solver, and has each
 * thread add its waits to a sum just before it ends. */

enum { MOST_THREADS = 512 };

/* A thread that was off its CPU for less than this only waited for an idle one to wake, which is
 * part of what threads cost. Its account is not read when it ends, since that reading would fall
 * within the timed work. */
enum { SHORTEST_WAIT_NS = 300000 };

typedef struct {
    void *(*function)(void *argument); /* NULL for an empty place in the list */
    void *argument;
    uint64_t created_ns;
    pid_t id; /* 0 until it runs */
} StartedThread;

static StartedThread threads[MOST_THREADS];
static size_t places_used;
static uint64_t waits_of_ended_ns;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Returns the seconds that all threads but the first have waited for a CPU, ended ones included. */
static double thread_waits_so_far(void) {
    pthread_mutex_lock(&lock);
    uint64_t sum_ns = waits_of_ended_ns;
    for (size_t i = 0; i < places_used; i++) {
        if (threads[i].id != 0) {
            sum_ns += linux_schedule(threads[i].id).waited_ns;
        }
    }
    pthread_mutex_unlock(&lock);
    return (double)sum_ns * 1e-9;
}

/* A sanitizer has a pthread_create of its own. */
#ifndef GRIDLAB_SANITIZED

/* NULL if the list is full. */
static StartedThread *add_to_list(StartedThread added) {
    pthread_mutex_lock(&lock);
    size_t place = 0;
    while (place < places_used && threads[place].function != NULL) {
        place++;
    }
    StartedThread *thread = NULL;
    if (place < MOST_THREADS) {
        thread = &threads[place];
        *thread = added;
        places_used = place < places_used ? places_used : place + 1;
    }
    pthread_mutex_unlock(&lock);
    return thread;
}

static void remove_from_list(StartedThread *thread, uint64_t waited_ns) {
    pthread_mutex_lock(&lock);
    waits_of_ended_ns += waited_ns;
    *thread = (StartedThread){0};
    pthread_mutex_unlock(&lock);
}

/* Runs as a thread ends, and adds the thread's waits to the sum. */
static void hand_in(void *context) {
    StartedThread *thread = context;
    const uint64_t ran_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    const bool was_held_up =
        clock_ns(CLOCK_MONOTONIC) > thread->created_ns + ran_ns + SHORTEST_WAIT_NS;
    remove_from_list(thread, was_held_up ? linux_schedule(thread->id).waited_ns : 0);
}

/* A clean-up handler runs after pthread_exit too. */
static void *run_thread(void *context) {
    StartedThread *thread = context;
    const pid_t id = gettid();
    pthread_mutex_lock(&lock);
    thread->id = id;
    pthread_mutex_unlock(&lock);
    void *volatile result = NULL;
    pthread_cleanup_push(hand_in, thread);
    result = thread->function(thread->argument);
    pthread_cleanup_pop(true);
    return result;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
int pthread_create(pthread_t *handle, const pthread_attr_t *attributes,
                   void *(*function)(void *argument), void *argument) {
    static int (*next)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
    if (next == NULL) {
        *(void **)&next = dlsym(RTLD_NEXT, "pthread_create");
    }
    StartedThread *thread =
        add_to_list((StartedThread){function, argument, clock_ns(CLOCK_MONOTONIC), 0});
    if (thread == NULL) {
        return next(handle, attributes, function, argument);
    }
    const int cause = next(handle, attributes, run_thread, thread);
    if (cause != 0) {
        remove_from_list(thread, 0);
    }
    return cause;
}

#endif

/* ---- The stopwatch ---- */

/* A look is a reading of the scheduler's account in /proc, and takes a few microseconds. Most waits
 * for a CPU take far longer than SHORTEST_WAIT, so no look is taken when less time than that has
 * passed. */
static const double SHORTEST_WAIT = 50e-6;

/* If the process loses its CPU during a look, the look may or may not have seen that wait. It is
 * then repeated, up to this many times. */
enum { MOST_LOOKS = 4 };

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

double other_threads_seconds(void) {
    const double all = cpu_seconds();
    return all - first_thread_seconds();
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

void work_clock_start(void) {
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

double work_clock_stop(void) {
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
