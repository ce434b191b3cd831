/* The public functions that solve instances. */
#include <stdlib.h>

#include "engine/error.h"
#include "variants/registry.h"
#include "variants/run.h"

const char *gridlab_variant_name(const char *problem, size_t index) {
    const Variant *variant = variant_at(problem_find(problem, NULL), index);
    return variant != NULL ? variant->name : NULL;
}

gridlab_status gridlab_solve(const gridlab_instance *instance, const gridlab_options *options,
                             gridlab_answer *answer, gridlab_error *error) {
    Job job;
    const gridlab_status status = job_from_options(&job, instance, options, error);
    return status == GRIDLAB_OK ? job_solve(&job, answer, error) : status;
}

gridlab_status gridlab_run_start(const gridlab_instance *instance, const gridlab_options *options,
                                 gridlab_run **run, gridlab_error *error) {
    *run = NULL;
    Job job;
    gridlab_status status = job_from_options(&job, instance, options, error);
    if (status != GRIDLAB_OK) {
        return status;
    }
    Run *started = malloc(sizeof *started);
    status = started != NULL ? run_start(started, &job, error) : error_no_memory(error);
    if (status == GRIDLAB_OK) {
        *run = started;
    } else {
        gridlab_run_free(started);
    }
    return status;
}

gridlab_status gridlab_run_advance(gridlab_run *run, uint64_t steps, uint64_t *played,
                                   gridlab_error *error) {
    const uint32_t before = run->played;
    const gridlab_status status = run_advance(run, steps, error);
    if (played != NULL) {
        *played = run->played - before;
    }
    return status;
}

gridlab_status gridlab_run_answer(const gridlab_run *run, gridlab_answer *answer,
                                  gridlab_error *error) {
    return run_answer(run, answer, error);
}

gridlab_status gridlab_run_print(const gridlab_run *run, FILE *file, gridlab_error *error) {
    if (run->job.variant->snapshot == NULL || run->job.instance->problem->print == NULL) {
        return error_set(error, GRIDLAB_BAD_ARGUMENT,
                         "%s cannot show its state: it needs `snapshot`, and its problem `print`",
                         run->job.variant->name);
    }
    Snapshot snapshot = {0};
    gridlab_status status = run_snapshot(run, &snapshot, error);
    if (status == GRIDLAB_OK) {
        run->job.instance->problem->print(run->job.instance, &snapshot, file);
        status = error_check_written(file, error);
    }
    snapshot_free(&snapshot);
    return status;
}

void gridlab_run_free(gridlab_run *run) {
    if (run != NULL) {
        run_finish(run);
        free(run);
    }
}
