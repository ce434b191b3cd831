#include "bench/tools/hunt/candidates.h"

#include "bench/core/task/builtin.h"
#include "bench/kattis/package_hunt.h"
#include "bench/kattis/package_task.h"
#include "bench/lab/plan/sweep.h"

/* A seed keeps nothing of the input before, so a folder looks elsewhere more often. */
enum { MOST_MUTATIONS = 8, FRESH_PERCENT = 15, OTHER_POINT_PERCENT = 40 };

/* Any generator can take a seed of up to this. */
enum { LARGEST_SEED = 1000000000 };

static void clear_candidate(gpointer item) {
    Candidate *candidate = item;
    g_clear_pointer(&candidate->input, input_free);
    gridlab_instance_free(candidate->instance);
    g_strfreev(candidate->pattern);
    g_free(candidate->command);
}

void candidate_unref(Candidate *candidate) {
    g_rc_box_release_full(candidate, clear_candidate);
}

bool candidates_add(GPtrArray *batch, Candidate candidate) {
    g_ptr_array_add(batch, g_rc_box_dup(sizeof candidate, &candidate));
    return candidate.input != NULL;
}

/* Takes the instance. */
static bool add_instance(GPtrArray *batch, Instance *instance, GError **error) {
    return candidates_add(
        batch, (Candidate){.input = input_of_instance(instance, error), .instance = instance});
}

static Instance *of_family(const Hunt *hunt, uint32_t number, Random *random) {
    const Family *family = &builtin_problem(hunt->task)->families[number % hunt_families(hunt)];
    return instance_required(family_generate(family, hunt->size, hunt->steps, random));
}

/* The saved inputs of the hunt's shape, and one of each family. */
static bool add_builtin_starts(const Hunt *hunt, guint most, Random *random, GPtrArray *batch,
                               GError **error) {
    const Problem *problem = builtin_problem(hunt->task);
    g_autoptr(GPtrArray) paths = instance_saved_paths(problem, error);
    bool going = paths != NULL;
    for (guint i = 0; going && i < paths->len && batch->len < most; i++) {
        g_autoptr(Instance) saved = instance_load(problem, g_ptr_array_index(paths, i), error);
        going = saved != NULL;
        if (going && saved->size == hunt->size && saved->steps == hunt->steps &&
            instance_within_judge(saved)) {
            going = add_instance(batch, g_steal_pointer(&saved), error);
        }
    }
    for (uint32_t family = 0; going && family < hunt_families(hunt); family++) {
        going = add_instance(batch, of_family(hunt, family, random), error);
    }
    return going;
}

/* Of InputOrder: each setting of each workload's parameters, at the hunt's size. */
static GArray *list_orders(const Hunt *hunt) {
    GArray *orders = g_array_new(FALSE, FALSE, sizeof(InputOrder));
    for (guint i = 0; i < hunt->suite->workloads->len; i++) {
        const Workload *workload = suite_workload(hunt->suite, i);
        const guint count = (guint)sweep_count(workload);
        for (guint p = count - count / workload->sizes->len; p < count; p++) {
            const SweepPoint point = sweep_point(workload, p);
            InputOrder order = sweep_order(workload, &point, 0);
            if (hunt->size != 0 && order.size != GRIDLAB_DEFAULT) {
                order.size = hunt->size;
            }
            g_array_append_val(orders, order);
        }
    }
    return orders;
}

static bool add_generated(const Hunt *hunt, InputOrder order, Random *random, GPtrArray *batch,
                          GError **error) {
    order.seed = random_between(random, 1, LARGEST_SEED);
    order.is_fleeting = true;
    return candidates_add(
        batch, (Candidate){.input = task_generate(hunt->task, &order, error), .order = order});
}

bool candidates_add_starts(const Hunt *hunt, guint most, Random *random, GPtrArray *batch,
                           GError **error) {
    if (builtin_problem(hunt->task) != NULL) {
        return add_builtin_starts(hunt, most, random, batch, error);
    }
    if (package_of(hunt->task) != NULL) {
        return package_hunt_add_starts(hunt, batch, error);
    }
    g_autoptr(GArray) orders = list_orders(hunt);
    const guint count = MIN(orders->len, most);
    bool going = true;
    for (guint i = 0; going && i < count; i++) {
        going = add_generated(hunt, g_array_index(orders, InputOrder, i * orders->len / count),
                              random, batch, error);
    }
    return going;
}

bool candidates_add_change(const Hunt *hunt, const Candidate *best, Random *random,
                           GPtrArray *batch, GError **error) {
    if (builtin_problem(hunt->task) != NULL) {
        const bool fresh = random_percent(random, FRESH_PERCENT);
        return add_instance(batch,
                            fresh ? of_family(hunt, (uint32_t)random_next(random), random)
                                  : hunt_mutated(best->instance, MOST_MUTATIONS, random),
                            error);
    }
    if (package_of(hunt->task) != NULL) {
        return package_hunt_add_change(hunt, best, random, batch, error);
    }
    InputOrder order = best->order;
    if (random_percent(random, OTHER_POINT_PERCENT)) {
        g_autoptr(GArray) orders = list_orders(hunt);
        order = g_array_index(orders, InputOrder, random_between(random, 0, orders->len - 1));
    }
    return add_generated(hunt, order, random, batch, error);
}
