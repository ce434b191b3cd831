#include "bench/tools/hunt/metric.h"

#include "bench/core/base/interrupt.h"
#include "bench/core/base/progress.h"
#include "engine/error.h"
#include "variants/registry.h"
#include "variants/run.h"

enum { STRIDE_CELLS = 1 << 23 };

static gridlab_status add_answer(const Run *run, uint64_t *sum, gridlab_error *error) {
    gridlab_answer answer = {0};
    const gridlab_status status = gridlab_run_answer(run, &answer, error);
    *sum += answer.values[0];
    return status;
}

/* One step of a metric that looks at every step. */
static gridlab_status play_step(const Metric *metric, Run *run, uint64_t *value,
                                gridlab_error *error) {
    gridlab_status status = GRIDLAB_OK;
    if (metric->kind == METRIC_SUM) {
        status = add_answer(run, value, error);
    }
    if (status == GRIDLAB_OK) {
        status = run_advance(run, 1, error);
    }
    if (status == GRIDLAB_OK && metric->kind == METRIC_PEAK) {
        run->job.variant->raise_peak(run->state, metric->gauge, value);
    }
    return status;
}

static gridlab_status play_stride(const Metric *metric, Run *run, uint32_t stride, uint64_t *value,
                                  gridlab_error *error) {
    if (metric->kind != METRIC_SUM && metric->kind != METRIC_PEAK) {
        return run_advance(run, stride, error);
    }
    gridlab_status status = GRIDLAB_OK;
    for (; status == GRIDLAB_OK && stride > 0 && run->played < run->job.instance->steps; stride--) {
        status = play_step(metric, run, value, error);
    }
    return status;
}

/* Plays the input in strides, and looks at the deadline between them. An input inside the judge's
 * limits takes one stride, so it is never given up. */
static gridlab_status play(const Metric *metric, Run *run, double deadline, uint64_t *value,
                           gridlab_error *error) {
    const uint32_t stride = 1 + (uint32_t)(STRIDE_CELLS / run->job.instance->cells);
    for (;;) {
        const uint32_t before = run->played;
        const gridlab_status status = play_stride(metric, run, stride, value, error);
        if (status != GRIDLAB_OK || run->played - before < stride) {
            return status;
        }
        if (interrupt_seen() || clock_seconds() > deadline) {
            return error_set(error, GRIDLAB_DECLINED,
                             "the search ended within its first input; give it more --seconds, or "
                             "a smaller input");
        }
    }
}

gridlab_status metric_measure(const Metric *metric, const Instance *instance, double deadline,
                              uint64_t *value, gridlab_error *error) {
    Job job;
    job_from_options(&job, instance, NULL, NULL);
    for (size_t i = 0; metric->kind == METRIC_PEAK && job.variant->raise_peak == NULL; i++) {
        job.variant = variant_at(instance->problem, i);
        if (job.variant == NULL) {
            return error_set(error, GRIDLAB_BAD_ARGUMENT,
                             "no variant has the `raise_peak` that %s needs", metric->name);
        }
    }
    *value = 0;
    uint64_t at_start = 0;
    Run run;
    gridlab_status status = run_start(&run, &job, error);
    if (status == GRIDLAB_OK && metric->kind == METRIC_DROP) {
        status = add_answer(&run, &at_start, error);
    }
    if (status == GRIDLAB_OK) {
        status = play(metric, &run, deadline, value, error);
    }
    if (status == GRIDLAB_OK && (metric->kind == METRIC_FINAL || metric->kind == METRIC_DROP)) {
        status = add_answer(&run, value, error);
    }
    if (metric->kind == METRIC_DROP) {
        *value = at_start - *value;
    }
    run_finish(&run);
    return status;
}
