/* A subject at work in its build's gridlab-gbench, seen from gridlab's side.
 *
 * These fail only if the machine or the build does. A failure of the subject goes into `outcome`,
 * after which the worker does nothing more. */
#pragma once

#include "bench/subject/subject.h"
#include "bench/worker/protocol.h"

typedef struct {
    const Subject *subject;
    Phase phase;
    const GPtrArray *paths; /* of the inputs */
    double load_seconds;    /* the allowance for starting and reading them */

    uint64_t addresses;         /* the seed of worker/addresses.h; or 0, for random ones */
    bool counts_usage;          /* with usage.so, for MESSAGE_COUNT */
    const char *const *wrapper; /* a tool's command to run it under; or NULL */
    double cpu_seconds;         /* for all that it does; 0 for no limit */
} WorkerSpec;

/* Start from `Worker worker = {0}`. */
typedef struct {
    WorkerSpec spec;
    Outcome outcome;
    Child child;
    Message reply; /* the last */
} Worker;

bool worker_open(Worker *worker, WorkerSpec spec, GError **error);

/* Each waits for at most `seconds`, besides the worker's waits for a CPU. The worker's `reply` has
 * the result. */
bool worker_count(Worker *worker, double seconds, GError **error);
bool worker_time(Worker *worker, Slice slice, double seconds, GError **error);
bool worker_answers(Worker *worker, double seconds, GError **error);

/* Lets it end by itself, for a wrapper that writes its results then. */
bool worker_close(Worker *worker, GError **error);

void worker_clear(Worker *worker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Worker, worker_clear)
