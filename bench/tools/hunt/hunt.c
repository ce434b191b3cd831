/* Late-acceptance hill climbing. A changed input is kept if it is no worse than the present one, or
 * than the one of some tries ago. That crosses plateaus and shallow dips, and needs no temperature
 * that would have to suit each metric's scale. A climb that stalls starts again. */
#include "bench/tools/hunt/hunt.h"

#include "bench/core/base/format.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/progress.h"
#include "bench/core/task/builtin.h"
#include "bench/tools/hunt/metric.h"

enum { MEMORY = 8, STARTS = 60, PATIENCE = 15000, MOST_MUTATIONS = 4 };

typedef struct {
    Instance *present;
    uint64_t value, highest;
    uint64_t tries, highest_try;
    uint64_t earlier[MEMORY];
} Climb;

void hunt_clear(Hunt *hunt) {
    g_clear_pointer(&hunt->cases, g_ptr_array_unref);
    g_clear_pointer(&hunt->origins, g_ptr_array_unref);
    g_clear_pointer(&hunt->best, input_free);
    g_free(hunt->best_command);
}

Instance *hunt_mutated(const Instance *instance, uint32_t most, Random *random) {
    Instance *changed = NULL;
    for (uint32_t left = random_skewed(random, 1, most); left > 0; left--) {
        g_autoptr(Instance) before = changed;
        changed = instance_copy(before != NULL ? before : instance);
        instance->problem->mutate(changed, random);
    }
    return changed;
}

uint32_t hunt_families(const Hunt *hunt) {
    uint32_t count = 1;
    while (builtin_problem(hunt->task)->families[count].name != NULL) {
        count++;
    }
    return count;
}

/* A climb starts from the best of some generated inputs. */
static Instance *propose(const Hunt *hunt, const Climb *climb, Random *random) {
    const Problem *problem = builtin_problem(hunt->task);
    if (climb->tries < STARTS) {
        const Family *family =
            &problem->families[random_between(random, 0, hunt_families(hunt) - 1)];
        return instance_required(family_generate(family, hunt->size, hunt->steps, random));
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
    g_autoptr(Instance) best = NULL;
    gridlab_error cause;
    gridlab_status status = GRIDLAB_OK;
    do {
        Instance *candidate = propose(hunt, &climb, &random);
        uint64_t value = 0;
        status = metric_measure(hunt->metric, candidate, progress.started + hunt->seconds, &value,
                                &cause);
        hunt->tries++;
        if (status == GRIDLAB_OK && (best == NULL || value > hunt->best_value)) {
            gridlab_instance_free(best);
            best = instance_copy(candidate);
            hunt->best_value = value;
            hunt->best_try = hunt->tries;
        }
        consider(&climb, candidate, value);
        show(hunt, &progress, &shown, &shown_at);
    } while (status == GRIDLAB_OK && hunt->tries < hunt->most_tries && !interrupt_seen() &&
             clock_seconds() - progress.started < hunt->seconds);
    progress_clear(&progress);
    gridlab_instance_free(climb.present);
    if (status != GRIDLAB_OK && (status != GRIDLAB_DECLINED || best == NULL)) {
        return failure_of_library(error, status, &cause);
    }
    hunt->best = input_of_instance(best, error);
    return hunt->best != NULL;
}
