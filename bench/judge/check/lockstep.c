#include "bench/judge/check/lockstep.h"

#include <inttypes.h>

#include "engine/error.h"
#include "variants/registry.h"

typedef struct {
    Run reference;
    Snapshot expected, actual;
    gridlab_answer answer;
    LockstepReport *report;
    gridlab_error *error;
} SideBySide;

static Lockstep differs(const SideBySide *comparison, const Run *run, const char *what) {
    error_set(comparison->error, GRIDLAB_OK,
              "%s (%s) differs from %s in its %s after %" PRIu32 " %ss", run->job.variant->name,
              isa_name(run->job.isa), comparison->reference.job.variant->name, what,
              comparison->reference.played, run->job.instance->problem->step_name);
    return LOCKSTEP_DIFFERENT;
}

static Lockstep failure(gridlab_status status) {
    return status == GRIDLAB_DECLINED ? LOCKSTEP_DECLINED : LOCKSTEP_NO_MEMORY;
}

static Lockstep follow(SideBySide *comparison, Run *run, uint32_t steps, bool ended) {
    comparison->report->running = run->job;
    gridlab_status status = run_advance(run, steps, comparison->error);
    gridlab_answer answer = comparison->answer;
    if (status == GRIDLAB_OK) {
        status = run_snapshot(run, &comparison->actual, comparison->error);
    }
    if (status == GRIDLAB_OK && ended) {
        status = run_answer(run, &answer, comparison->error);
    }
    if (status != GRIDLAB_OK) {
        return failure(status);
    }
    const bool comparable = comparison->expected.count > 0 && run->job.variant->snapshot != NULL;
    if (run->played != comparison->reference.played ||
        (comparable && !snapshot_equal(&comparison->expected, &comparison->actual))) {
        return differs(comparison, run, "state");
    }
    return answer_equal(&answer, &comparison->answer) ? LOCKSTEP_SAME
                                                      : differs(comparison, run, "answer");
}

static Lockstep play(SideBySide *comparison, Run *runs, size_t count, uint32_t stride) {
    Run *reference = &comparison->reference;
    Lockstep result = LOCKSTEP_SAME;
    bool ended = false;
    for (uint32_t steps = 0; result == LOCKSTEP_SAME && !ended; steps = stride) {
        const uint32_t before = reference->played;
        comparison->report->running = reference->job;
        gridlab_status status = run_advance(reference, steps, comparison->error);
        ended = reference->played - before < steps;
        if (status == GRIDLAB_OK) {
            status = run_snapshot(reference, &comparison->expected, comparison->error);
        }
        if (status == GRIDLAB_OK && ended) {
            status = run_answer(reference, &comparison->answer, comparison->error);
        }
        result = status == GRIDLAB_OK ? LOCKSTEP_SAME : failure(status);
        for (size_t i = 0; i < count && result == LOCKSTEP_SAME; i++) {
            result = follow(comparison, &runs[i], steps, ended);
        }
    }
    return result;
}

Lockstep lockstep_compare(const Job *reference, const Job *jobs, size_t count, uint32_t stride,
                          LockstepReport *report) {
    gridlab_error *error = &report->cause;
    SideBySide comparison = {.report = report, .error = error};
    report->running = *reference;
    Run runs[LOCKSTEP_MAX_JOBS];
    gridlab_status status = run_start(&comparison.reference, reference, error);
    size_t started = 0;
    for (; started < count && status == GRIDLAB_OK; started++) {
        report->running = jobs[started];
        status = run_start(&runs[started], &jobs[started], error);
    }
    const Lockstep result =
        status == GRIDLAB_OK ? play(&comparison, runs, count, stride) : failure(status);
    for (size_t i = 0; i < started; i++) {
        report->running = jobs[i];
        run_finish(&runs[i]);
    }
    run_finish(&comparison.reference);
    snapshot_free(&comparison.expected);
    snapshot_free(&comparison.actual);
    return result;
}

size_t lockstep_list_jobs(const Instance *instance, Job jobs[LOCKSTEP_MAX_JOBS]) {
    size_t count = 0;
    const Variant *variant = NULL;
    for (size_t i = 0; (variant = variant_at(instance->problem, i)) != NULL; i++) {
        for (Isa isa = ISA_SCALAR; isa < ISA_COUNT && count < LOCKSTEP_MAX_JOBS; isa++) {
            if (isa == ISA_SCALAR || (variant->vectorized && isa_supported(isa))) {
                jobs[count++] = (Job){instance, variant, isa, 0};
            }
        }
    }
    return count;
}
