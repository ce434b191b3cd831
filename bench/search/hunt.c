/* Late-acceptance hill climbing. A changed input is kept if it is no worse than the present one, or
 * than the one of some tries ago. That crosses plateaus and shallow dips, and needs no temperature
 * that would have to suit each metric's scale. A climb that stalls starts again. */
#include "bench/search/hunt.h"

#include "bench/support/format.h"
#include "bench/support/interrupt.h"
#include "bench/support/progress.h"
#include "engine/error.h"
#include "variants/registry.h"
#include "variants/run.h"

enum { MEMORY = 8, STARTS = 60, PATIENCE = 15000, MOST_MUTATIONS = 4, STRIDE_CELLS = 1 << 23 };

static gridlab_status add_answer(const Run *run, uint64_t *sum, gridlab_error *error) {
    gridlab_answer answer = {0};
    const gridlab_status status = gridlab_run_answer(run, &answer, error);
    *sum += answer.values[0];
    return status;
}

static gridlab_status play_stride(const Metric *metric, Run *run, uint32_t stride, uint64_t *value,
                                  gridlab_error *error) {
    if (metric->kind != METRIC_SUM && metric->kind != METRIC_PEAK) {
        return run_advance(run, stride, error);
    }
    gridlab_status status = GRIDLAB_OK;
    for (; status == GRIDLAB_OK && stride > 0 && run->played < run->job.instance->steps; stride--) {
        status = metric->kind == METRIC_SUM ? add_answer(run, value, error) : GRIDLAB_OK;
        status = status == GRIDLAB_OK ? run_advance(run, 1, error) : status;
        if (status == GRIDLAB_OK && metric->kind == METRIC_PEAK) {
            run->job.variant->raise_peak(run->state, metric->gauge, value);
        }
    }
    return status;
}

/* An input inside the judge's limits is one stride, so it is never given up. */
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
    status = status == GRIDLAB_OK ? play(metric, &run, deadline, value, error) : status;
    if (status == GRIDLAB_OK && (metric->kind == METRIC_FINAL || metric->kind == METRIC_DROP)) {
        status = add_answer(&run, value, error);
        *value = metric->kind == METRIC_DROP ? at_start - *value : *value;
    }
    run_finish(&run);
    return status;
}

typedef struct {
    Instance *present;
    uint64_t value, highest;
    uint64_t tries, highest_try;
    uint64_t earlier[MEMORY];
} Climb;

Instance *hunt_mutated(const Instance *instance, uint32_t most, Random *random) {
    Instance *changed = NULL;
    for (uint32_t left = random_skewed(random, 1, most); left > 0; left--) {
        g_autoptr(Instance) before = changed;
        changed = instance_copy(before != NULL ? before : instance);
        instance->problem->mutate(changed, random);
    }
    return changed;
}

/* A climb starts from the best of some generated inputs. */
static Instance *propose(const Hunt *hunt, const Climb *climb, Random *random) {
    const Problem *problem = hunt->problem;
    if (climb->tries < STARTS) {
        uint32_t families = 0;
        while (problem->families[families].name != NULL) {
            families++;
        }
        const Family *family = &problem->families[random_between(random, 0, families - 1)];
        return instance_required(family->generate(hunt->size, hunt->steps, random));
    }
    return hunt_mutated(climb->present, MOST_MUTATIONS, random);
}

/* Takes the candidate. */
static void consider(Climb *climb, Instance *candidate, uint64_t value) {
    uint64_t *earlier = &climb->earlier[climb->tries % MEMORY];
    if (value >= climb->value || (climb->tries >= STARTS && value >= *earlier)) {
        gridlab_instance_free(climb->present);
        climb->present = candidate;
        climb->value = value;
    } else {
        gridlab_instance_free(candidate);
    }
    *earlier = climb->value;
    if (value > climb->highest) {
        climb->highest = value;
        climb->highest_try = climb->tries;
    }
    if (++climb->tries > climb->highest_try + PATIENCE) {
        gridlab_instance_free(climb->present);
        *climb = (Climb){0};
    }
}

static void show(const Hunt *hunt, Progress *progress, uint64_t *shown, double *shown_at) {
    const double elapsed = clock_seconds() - progress->started;
    char text[128];
    snprintf(text, sizeof text, "%s %s", hunt->metric->name, format_count(hunt->best_value).text);
    progress_show(progress, elapsed / hunt->seconds, text);
    if (!progress->on_terminal && hunt->best_value > *shown && elapsed > *shown_at + 1) {
        say("best so far: %s", text);
        *shown = hunt->best_value;
        *shown_at = elapsed;
    }
}

bool hunt_run(Hunt *hunt, GError **error) {
    Random random = {hunt->seed};
    Progress progress = progress_start();
    Climb climb = {0};
    uint64_t shown = 0;
    double shown_at = 0;
    gridlab_error cause;
    gridlab_status status = GRIDLAB_OK;
    do {
        Instance *candidate = propose(hunt, &climb, &random);
        uint64_t value = 0;
        status = metric_measure(hunt->metric, candidate, progress.started + hunt->seconds, &value,
                                &cause);
        hunt->tries++;
        if (status == GRIDLAB_OK && (hunt->best == NULL || value > hunt->best_value)) {
            gridlab_instance_free(hunt->best);
            hunt->best = instance_copy(candidate);
            hunt->best_value = value;
            hunt->best_try = hunt->tries;
        }
        consider(&climb, candidate, value);
        show(hunt, &progress, &shown, &shown_at);
    } while (status == GRIDLAB_OK && hunt->tries < hunt->most_tries && !interrupt_seen() &&
             clock_seconds() - progress.started < hunt->seconds);
    progress_clear(&progress);
    gridlab_instance_free(climb.present);
    return status == GRIDLAB_OK || (status == GRIDLAB_DECLINED && hunt->best != NULL) ||
           failure_of_library(error, status, &cause);
}
