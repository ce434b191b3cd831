#include "bench/tools/hunt/folder_hunt.h"

#include "bench/lab/plan/suites.h"
#include "bench/lab/plan/sweep.h"

/* A new seed keeps nothing of the input before it, so there is no slope to climb, and the search
 * often tries another setting of the parameters. */
enum { OTHER_POINT_PERCENT = 40 };

/* Any generator can take a seed of up to this. */
enum { LARGEST_SEED = 1000000000 };

/* A test's origin is its InputOrder. */
typedef struct {
    InputSearch search;
    const Task *task;
    Suite *suite;   /* whose texts the orders borrow */
    GArray *orders; /* of InputOrder: each setting of each workload's parameters, at one size */
} FolderSearch;

static bool add_generated(const FolderSearch *search, InputOrder order, Random *random,
                          GPtrArray *batch, GError **error) {
    order.seed = random_between(random, 1, LARGEST_SEED);
    order.is_fleeting = true;
    return search_add(batch, task_generate(search->task, &order, error),
                      g_memdup2(&order, sizeof order), g_free);
}

static bool add_starts(InputSearch *base, guint most, Random *random, GPtrArray *batch,
                       GError **error) {
    const FolderSearch *search = (FolderSearch *)base;
    const GArray *orders = search->orders;
    const guint count = MIN(orders->len, most);
    bool going = true;
    for (guint i = 0; going && i < count; i++) {
        going = add_generated(search, g_array_index(orders, InputOrder, i * orders->len / count),
                              random, batch, error);
    }
    return going;
}

static bool add_change(InputSearch *base, const Test *best, Random *random, GPtrArray *batch,
                       GError **error) {
    const FolderSearch *search = (FolderSearch *)base;
    const GArray *orders = search->orders;
    InputOrder order = *(const InputOrder *)best->origin;
    if (random_percent(random, OTHER_POINT_PERCENT)) {
        order = g_array_index(orders, InputOrder, random_between(random, 0, orders->len - 1));
    }
    return add_generated(search, order, random, batch, error);
}

static void free_search(InputSearch *base) {
    FolderSearch *search = (FolderSearch *)base;
    g_array_unref(search->orders);
    suite_free(search->suite);
    g_free(search);
}

/* The points of the workload's largest size, which come last in its sweep. A `size` other than 0
 * takes the place of that size. */
static void add_orders(GArray *orders, const Workload *workload, int64_t size) {
    const guint count = (guint)sweep_count(workload);
    for (guint p = count - count / workload->sizes->len; p < count; p++) {
        const SweepPoint point = sweep_point(workload, p);
        InputOrder order = sweep_order(workload, &point, 0);
        if (size != 0 && order.size != GRIDLAB_DEFAULT) {
            order.size = size;
        }
        g_array_append_val(orders, order);
    }
}

bool folder_plan_hunt(Hunt *hunt, GError **error) {
    if (hunt->steps != NULL || hunt_names_count(hunt)) {
        return failure(error, EXIT_USAGE,
                       "a folder is hunted with --maximize time, and takes no --steps");
    }
    g_autoptr(Suite) suite = suite_of_folder(hunt->task, error);
    const Workload *named = suite != NULL ? suite_find_generated(suite, hunt->family, error) : NULL;
    if (named == NULL) {
        return false;
    }
    uint64_t size = 0;
    gridlab_error cause;
    if (hunt->size != NULL &&
        !range_parse_whole("--size", hunt->size, (WholeRange){1, UINT32_MAX}, &size, &cause)) {
        return failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
    }
    GArray *orders = g_array_new(FALSE, FALSE, sizeof(InputOrder));
    for (guint i = 0; i < suite->workloads->len; i++) {
        const Workload *workload = suite_workload(suite, i);
        if (workload->generator != NULL && (hunt->family == NULL || workload == named)) {
            add_orders(orders, workload, (int64_t)size);
        }
    }
    FolderSearch *search = g_new(FolderSearch, 1);
    *search = (FolderSearch){
        .search = {.add_starts = add_starts, .add_change = add_change, .free = free_search},
        .task = hunt->task,
        .suite = g_steal_pointer(&suite),
        .orders = orders};
    hunt->search = &search->search;
    return true;
}
