#include "variants/run.h"

#include <inttypes.h>

#include "engine/error.h"
#include "variants/registry.h"

gridlab_status job_from_options(Job *job, const Instance *instance, const gridlab_options *options,
                                gridlab_error *error) {
    const gridlab_options given = options != NULL ? *options : (gridlab_options){0};
    *job = (Job){.instance = instance, .threads = given.threads};
    const gridlab_status status = isa_find(given.isa, &job->isa, error);
    if (status != GRIDLAB_OK) {
        return status;
    }
    job->variant =
        variant_find(instance, job->isa, given.variant != NULL ? given.variant : "fastest", error);
    return job->variant != NULL ? GRIDLAB_OK : GRIDLAB_BAD_ARGUMENT;
}

gridlab_status job_solve(const Job *job, gridlab_answer *answer, gridlab_error *error) {
    return run_solve(&(Run){0}, job, answer, error);
}

gridlab_status run_solve(Run *run, const Job *job, gridlab_answer *answer, gridlab_error *error) {
    gridlab_status status = run_start(run, job, error);
    if (status == GRIDLAB_OK) {
        status = run_advance(run, UINT64_MAX, error);
    }
    if (status == GRIDLAB_OK) {
        status = run_answer(run, answer, error);
    }
    run_finish(run);
    return status;
}

gridlab_status run_start(Run *run, const Job *job, gridlab_error *error) {
    const Variant *variant = job->variant;
    *run = (Run){.job = *job};
    if (variant->max_size != 0 && job->instance->size > variant->max_size) {
        return error_set(error, GRIDLAB_DECLINED, "%s declines an N above %" PRIu32 ": %s",
                         variant->name, variant->max_size, variant->limit);
    }
    run->state = variant->create(job);
    return run->state != NULL ? GRIDLAB_OK : error_no_memory(error);
}

void run_finish(Run *run) {
    if (run->state != NULL) {
        run->job.variant->destroy(run->state);
        run->state = NULL;
    }
}

gridlab_status run_advance(Run *run, uint64_t steps, gridlab_error *error) {
    const Instance *instance = run->job.instance;
    const Variant *variant = run->job.variant;
    const uint32_t last = instance->problem->ends_by_itself ? UINT32_MAX : instance->steps;
    const uint32_t left = last - run->played;
    Steps next = {run->played, steps < left ? (uint32_t)steps : left, run->watcher, 0};
    const gridlab_status status = variant->advance(run->state, &next);
    if (status == GRIDLAB_DECLINED) {
        return error_set(error, status, "%s declines this input: %s", variant->name,
                         variant->limit);
    }
    if (status != GRIDLAB_OK) {
        return error_no_memory(error);
    }
    run->played += next.count;
    run->skipped += next.skipped;
    return GRIDLAB_OK;
}

gridlab_status run_answer(const Run *run, gridlab_answer *answer, gridlab_error *error) {
    if (run->job.instance->problem->ends_by_itself) {
        *answer = (gridlab_answer){1, {run->played}};
        return GRIDLAB_OK;
    }
    return run->job.variant->answer(run->state, answer) ? GRIDLAB_OK : error_no_memory(error);
}

gridlab_status run_snapshot(const Run *run, Snapshot *snapshot, gridlab_error *error) {
    snapshot_clear(snapshot);
    if (run->job.variant->snapshot != NULL) {
        run->job.variant->snapshot(run->state, snapshot);
    }
    return snapshot->failed ? error_no_memory(error) : GRIDLAB_OK;
}
