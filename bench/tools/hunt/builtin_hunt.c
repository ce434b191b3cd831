#include "bench/tools/hunt/builtin_hunt.h"

#include "bench/core/base/format.h"
#include "bench/core/base/instances.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/progress.h"
#include "bench/core/task/builtin.h"
#include "bench/tools/hunt/metric.h"

typedef struct {
    InputSearch search;
    const Problem *problem;
    const Metric *count; /* NULL in a hunt for time */
    uint32_t size, steps;
} BuiltinSearch;

/* A copy with from one to `most` small random changes. */
static Instance *mutated(const Instance *instance, uint32_t most, Random *random) {
    Instance *changed = NULL;
    for (uint32_t left = random_skewed(random, 1, most); left > 0; left--) {
        g_autoptr(Instance) before = changed;
        changed = instance_copy(before != NULL ? before : instance);
        instance->problem->mutate(changed, random);
    }
    return changed;
}

/* A problem that can be hunted has at least one family. */
static uint32_t count_families(const Problem *problem) {
    uint32_t count = 1;
    while (problem->families[count].name != NULL) {
        count++;
    }
    return count;
}

static Instance *of_family(const BuiltinSearch *search, uint32_t number, Random *random) {
    const Family *family = &search->problem->families[number % count_families(search->problem)];
    return instance_required(family_generate(family, search->size, search->steps, random));
}

/* The inputs of a hunt for time. A test's origin is its Instance. */

enum { MOST_TIMED_MUTATIONS = 8, FRESH_PERCENT = 15 };

static void free_instance(gpointer instance) {
    gridlab_instance_free(instance);
}

/* Takes the instance. */
static bool add_instance(GPtrArray *batch, Instance *instance, GError **error) {
    return search_add(batch, input_of_instance(instance, error), instance, free_instance);
}

/* The saved inputs of the hunt's shape, and one of each family. */
static bool add_starts(InputSearch *base, guint most, Random *random, GPtrArray *batch,
                       GError **error) {
    const BuiltinSearch *search = (BuiltinSearch *)base;
    const Problem *problem = search->problem;
    g_autoptr(GPtrArray) paths = instance_saved_paths(problem, error);
    bool going = paths != NULL;
    for (guint i = 0; going && i < paths->len && batch->len < most; i++) {
        g_autoptr(Instance) saved = instance_load(problem, g_ptr_array_index(paths, i), error);
        going = saved != NULL;
        if (going && saved->size == search->size && saved->steps == search->steps &&
            instance_within_judge(saved)) {
            going = add_instance(batch, g_steal_pointer(&saved), error);
        }
    }
    for (uint32_t family = 0; going && family < count_families(search->problem); family++) {
        going = add_instance(batch, of_family(search, family, random), error);
    }
    return going;
}

static bool add_change(InputSearch *base, const Test *best, Random *random, GPtrArray *batch,
                       GError **error) {
    const bool fresh = random_percent(random, FRESH_PERCENT);
    return add_instance(
        batch,
        fresh ? of_family((BuiltinSearch *)base, (uint32_t)random_next(random), random)
              : mutated(best->origin, MOST_TIMED_MUTATIONS, random),
        error);
}

/* A hunt for a count is late-acceptance hill climbing. A changed input is kept if it is no worse
 * than the present one, or than the one of some tries ago. That crosses plateaus and shallow dips,
 * and needs no temperature that would have to suit each metric's scale. A climb that stalls starts
 * again. The inputs that are tried depend only on the seed, so the same number of tries gives the
 * same result. */

enum { MEMORY = 8, STARTS = 60, PATIENCE = 15000, MOST_MUTATIONS = 4 };

typedef struct {
    Instance *present;
    uint64_t value, highest;
    uint64_t tries, highest_try;
    uint64_t earlier[MEMORY];
} Climb;

/* A climb starts from the best of some generated inputs. */
static Instance *propose(const BuiltinSearch *search, const Climb *climb, Random *random) {
    if (climb->tries < STARTS) {
        return of_family(search, random_between(random, 0, count_families(search->problem) - 1),
                         random);
    }
    return mutated(climb->present, MOST_MUTATIONS, random);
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
    snprintf(text, sizeof text, "%s %s", hunt->metric, format_count(hunt->best_value).text);
    progress_show(progress, elapsed / hunt->seconds, text);
    if (!progress->on_terminal && hunt->best_value > *shown && elapsed > *shown_at + 1) {
        say("best so far: %s", text);
        *shown = hunt->best_value;
        *shown_at = elapsed;
    }
}

static bool maximize_count(Hunt *hunt, GError **error) {
    const BuiltinSearch *search = (BuiltinSearch *)hunt->search;
    Random random = {hunt->seed};
    Progress progress = progress_start();
    Climb climb = {0};
    uint64_t shown = 0;
    double shown_at = 0;
    g_autoptr(Instance) best = NULL;
    gridlab_error cause;
    gridlab_status status = GRIDLAB_OK;
    do {
        Instance *candidate = propose(search, &climb, &random);
        uint64_t value = 0;
        status = metric_measure(search->count, candidate, progress.started + hunt->seconds, &value,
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
    hunt->best = test_new(input_of_instance(best, error));
    return hunt->best->input != NULL;
}

static void free_search(InputSearch *search) {
    g_free(search);
}

bool builtin_plan_hunt(Hunt *hunt, GError **error) {
    const Problem *problem = builtin_problem(hunt->task);
    int64_t size = 0;
    int64_t steps = 0;
    if (hunt->family != NULL) {
        return failure(error, EXIT_USAGE,
                       "--family is for a folder; %s is hunted in all of its families",
                       problem->name);
    }
    if (!builtin_parse_shape(problem, hunt->size, hunt->steps, &size, &steps, error)) {
        return false;
    }
    if (problem->families == NULL || problem->mutate == NULL) {
        return failure(error, EXIT_USAGE, "%s cannot be hunted: it needs `families` and `mutate`",
                       problem->name);
    }
    const Metric *count = NULL;
    if (g_strcmp0(hunt->metric, TIME_METRIC) != 0) {
        gridlab_error cause;
        count = problem_metric(problem, hunt->metric != NULL ? hunt->metric : "", &cause);
        if (count == NULL) {
            return failure(error, EXIT_USAGE, "--maximize needs a metric: %s, time", cause.message);
        }
        hunt->maximize_count = maximize_count;
    }
    BuiltinSearch *search = g_new(BuiltinSearch, 1);
    *search = (BuiltinSearch){
        .search = {.add_starts = add_starts, .add_change = add_change, .free = free_search},
        .problem = problem,
        .count = count,
        .size = size != GRIDLAB_DEFAULT ? (uint32_t)size : problem->size.judge_max,
        .steps = steps != GRIDLAB_DEFAULT ? (uint32_t)steps : problem->families[0].default_steps};
    hunt->search = &search->search;
    return true;
}
