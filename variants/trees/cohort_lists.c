/* A list of cohorts in each vector lane, with the cells in the field's order or sorted by the
 * length of their lists. Both play every year.
 *
 * Read lists.h for the layout, then lists_kernel.c for the year and the sort. The first year, and
 * any stretch that does not fit the lists, is played as in `simd`. */
#include "variants/trees/layouts.h"
#include "variants/trees/readout.h"

/* So often the cells are sorted, and a field that has left the lists tries them again. */
enum { YEARS_PER_STRETCH = 24 };

extern const Variant trees_sorted_lists;

static void *create(const Job *job) {
    Layouts *self = calloc(1, sizeof *self);
    if (self == NULL || (self->forest = forest_create(job)) == NULL) {
        free(self);
        return NULL;
    }
    self->sorts = job->variant == &trees_sorted_lists;
    return self;
}

static void destroy(void *state) {
    layouts_free(state);
    free(state);
}

static gridlab_status advance(void *state, Steps *years) {
    Layouts *self = state;
    for (uint32_t left = years->count; left > 0;) {
        const uint32_t count = self->forest->year == 0 ? 1 : min_u32(left, YEARS_PER_STRETCH);
        left -= count;
        if (!layouts_try_lists(self) || !layouts_play(self, count)) {
            return GRIDLAB_NO_MEMORY;
        }
    }
    return layouts_update_forest(self) ? GRIDLAB_OK : GRIDLAB_NO_MEMORY;
}

static void snapshot(const void *state, Snapshot *out) {
    readout_snapshot(((const Layouts *)state)->forest, out);
}

#define LISTS_VARIANT                                                                              \
    .problem = &trees_problem, .vectorized = true, .limit = TOO_WIDE_FOR_LISTS,                    \
    .max_size = LISTS_MAX_SIDE, .create = create, .advance = advance, .answer = layouts_answer,    \
    .snapshot = snapshot, .destroy = destroy, .raise_peak = layouts_raise_peak

const Variant trees_cohort_lists = {
    .name = "cohort-lists",
    .summary = "a list of ages and counts in each vector lane",
    LISTS_VARIANT,
};

const Variant trees_sorted_lists = {
    .name = "sorted-lists",
    .summary = "cohort-lists, with the long lists in the same vectors",
    LISTS_VARIANT,
};
