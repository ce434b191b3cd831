/* When a thread ends, the scheduler's account of its waits goes with it. So the worker defines
 * pthread_create, which comes before the C library's for every variant and solver, and has each
 * thread add its waits to a sum just before it ends. */
#define _GNU_SOURCE
#include "bench/lab/worker/thread_waits.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <unistd.h>

#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/linux.h"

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

double thread_waits_so_far(void) {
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
