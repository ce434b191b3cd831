/* A variant at work on an instance: counts the steps, and turns failures into messages. */
#pragma once

#include "variants/variant.h"

typedef struct gridlab_run {
    Job job;
    void *state;
    uint32_t played;
    uint32_t skipped;       /* of those, the steps that were not simulated */
    const Watcher *watcher; /* or NULL */
} Run;

/* Looks up the names in `options`, which may be NULL. */
gridlab_status job_from_options(Job *job, const Instance *instance, const gridlab_options *options,
                                gridlab_error *error);

/* From instance to answer. */
gridlab_status job_solve(const Job *job, gridlab_answer *answer, gridlab_error *error);

/* The same. The run is finished, and still shows its counts of steps. */
gridlab_status run_solve(Run *run, const Job *job, gridlab_answer *answer, gridlab_error *error);

/* Finish the run whether or not it started. */
gridlab_status run_start(Run *run, const Job *job, gridlab_error *error);
void run_finish(Run *run);

/* Plays up to `steps` steps; `run->played` shows how far it got. */
gridlab_status run_advance(Run *run, uint64_t steps, gridlab_error *error);

gridlab_status run_answer(const Run *run, gridlab_answer *answer, gridlab_error *error);

/* Replaces what `snapshot` holds. It stays empty if the variant takes none. */
gridlab_status run_snapshot(const Run *run, Snapshot *snapshot, gridlab_error *error);
