/* A thread takes the scheduler's account of it along when it ends. So this program's own
 * pthread_create, which comes before the C library's for every variant and solver, has each thread
 * hand that in first. */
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
 * part of what threads cost. It is spared the look at its account, which would be timed. */
enum { SHORTEST_WAIT_NS = 300000 };

typedef struct {
    void *(*function)(void *argument); /* NULL for an empty place in the list */
    void *argument;
    uint64_t created_ns;
    pid_t id; /* 0 until it runs */
} Thread;

static Thread threads[MOST_THREADS];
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
static Thread *add_to_list(Thread added) {
    pthread_mutex_lock(&lock);
    size_t place = 0;
    while (place < places_used && threads[place].function != NULL) {
        place++;
    }
    Thread *thread = NULL;
    if (place < MOST_THREADS) {
        thread = &threads[place];
        *thread = added;
        places_used = place < places_used ? places_used : place + 1;
    }
    pthread_mutex_unlock(&lock);
    return thread;
}

static void remove_from_list(Thread *thread, uint64_t waited_ns) {
    pthread_mutex_lock(&lock);
    waits_of_ended_ns += waited_ns;
    *thread = (Thread){0};
    pthread_mutex_unlock(&lock);
}

static void hand_in(void *context) {
    Thread *thread = context;
    const uint64_t ran_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    const bool was_held_up =
        clock_ns(CLOCK_MONOTONIC) > thread->created_ns + ran_ns + SHORTEST_WAIT_NS;
    remove_from_list(thread, was_held_up ? linux_schedule(thread->id).waited_ns : 0);
}

/* A clean-up handler runs after pthread_exit too. */
static void *run_thread(void *context) {
    Thread *thread = context;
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
    Thread *thread = add_to_list((Thread){function, argument, clock_ns(CLOCK_MONOTONIC), 0});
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
