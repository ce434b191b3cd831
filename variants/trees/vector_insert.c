/* The baseline: one array of ages per cell, used the way most first solutions use it.
 *
 * A seedling is inserted at the front, and a dead tree is erased from the front of a list, so
 * each moves all the others. The arrays never leave their order, yet are sorted every year.
 *
 * Three more variants drop these habits one by one, to show what each costs. */
#include <stdlib.h>
#include <string.h>

#include "variants/trees/ages.h"
#include "variants/trees/field.h"

typedef struct {
    bool sorts, erases_front, inserts_front;
} Habits;

typedef struct {
    const TreesInstance *instance;
    Habits habits;
    uint32_t cells;
    uint64_t living;
    uint32_t *food;
    Ages *trees;
    Ages *dead;
} Forest;

static void free_lists(Ages *lists, uint32_t cells) {
    for (uint32_t cell = 0; lists != NULL && cell < cells; cell++) {
        free(lists[cell].items);
    }
    free(lists);
}

static void destroy(void *state) {
    Forest *forest = state;
    free_lists(forest->trees, forest->cells);
    free_lists(forest->dead, forest->cells);
    free(forest->food);
    free(forest);
}

static void sort_trees(Forest *forest) {
    for (uint32_t cell = 0; cell < forest->cells; cell++) {
        ages_sort(&forest->trees[cell]);
    }
}

static void *create(const Job *job) {
    const TreesInstance *instance = as_trees(job->instance);
    Forest *forest = malloc(sizeof *forest);
    if (forest == NULL) {
        return NULL;
    }
    *forest = (Forest){.instance = instance,
                       .habits = *(const Habits *)job->variant->parts,
                       .cells = (uint32_t)instance->base.cells,
                       .living = instance->tree_count,
                       .food = malloc(instance->base.cells * sizeof(uint32_t)),
                       .trees = calloc(instance->base.cells, sizeof(Ages))};
    bool made = forest->food != NULL && forest->trees != NULL;
    for (uint32_t i = 0; made && i < instance->tree_count; i++) {
        Ages *ages = &forest->trees[tree_cell(instance, instance->trees[i])];
        made = ages_insert(ages, ages->count, instance->trees[i].age);
    }
    if (!made) {
        destroy(forest);
        return NULL;
    }
    for (uint32_t cell = 0; cell < forest->cells; cell++) {
        forest->food[cell] = TREES_FIRST_FOOD;
    }
    sort_trees(forest);
    return forest;
}

static bool spring(Forest *forest) {
    free_lists(forest->dead, forest->cells);
    forest->dead = calloc(forest->cells, sizeof *forest->dead);
    bool fits = forest->dead != NULL;
    for (uint32_t cell = 0; fits && cell < forest->cells; cell++) {
        Ages *ages = &forest->trees[cell];
        uint32_t fed = 0;
        for (; fed < ages->count && ages->items[fed] <= forest->food[cell]; fed++) {
            forest->food[cell] -= ages->items[fed]++;
        }
        if (fed < ages->count) {
            fits = ages_assign(&forest->dead[cell], ages->items + fed, ages->count - fed);
            forest->living -= ages->count - fed;
            ages->count = fed;
        }
    }
    return fits;
}

static void summer(Forest *forest) {
    for (uint32_t cell = 0; cell < forest->cells; cell++) {
        for (Ages *dead = &forest->dead[cell]; dead->count > 0; ages_erase_first(dead)) {
            forest->food[cell] += dead->items[0] / 2;
        }
    }
}

/* Reads the dead where they lie. */
static void summer_without_erasing(Forest *forest) {
    for (uint32_t cell = 0; cell < forest->cells; cell++) {
        Ages *dead = &forest->dead[cell];
        for (uint32_t i = 0; i < dead->count; i++) {
            forest->food[cell] += dead->items[i] / 2;
        }
        dead->count = 0;
    }
}

/* Seedlings that were added at the back change places with the older trees, in one move a cell.
 * Spring has made every other tree at least 2. */
static void bring_seedlings_forward(Forest *forest) {
    for (Ages *ages = forest->trees; ages < forest->trees + forest->cells; ages++) {
        uint32_t older = ages->count;
        while (older > 0 && ages->items[older - 1] == 1) {
            older--;
        }
        const uint32_t seedlings = ages->count - older;
        if (seedlings > 0) {
            memmove(ages->items + seedlings, ages->items, older * sizeof *ages->items);
        }
        for (uint32_t i = 0; i < seedlings; i++) {
            ages->items[i] = 1;
        }
    }
}

/* Always inlined, so that `at_front` is a constant and the baseline pays nothing for it. */
static inline __attribute__((always_inline)) gridlab_status seed(Forest *forest, bool at_front) {
    for (uint32_t cell = 0; cell < forest->cells; cell++) {
        const Ages *ages = &forest->trees[cell];
        for (uint32_t i = 0; i < ages->count; i++) {
            if (ages->items[i] % TREES_SEEDING_AGE != 0) {
                continue;
            }
            uint32_t neighbours[MAX_NEIGHBOURS];
            const uint32_t count = field_neighbours(forest->instance->base.size, cell, neighbours);
            forest->living += count;
            if (forest->living > MAX_TREE_ENTRIES) {
                return GRIDLAB_DECLINED;
            }
            for (uint32_t n = 0; n < count; n++) {
                Ages *beside = &forest->trees[neighbours[n]];
                if (!ages_insert(beside, at_front ? 0 : beside->count, 1)) {
                    return GRIDLAB_NO_MEMORY;
                }
            }
        }
    }
    return GRIDLAB_OK;
}

static gridlab_status autumn(Forest *forest) {
    if (forest->habits.inserts_front) {
        return seed(forest, true);
    }
    const gridlab_status status = seed(forest, false);
    bring_seedlings_forward(forest);
    return status;
}

static void winter(Forest *forest) {
    for (uint32_t cell = 0; cell < forest->cells; cell++) {
        forest->food[cell] += forest->instance->feed[cell];
    }
}

static gridlab_status advance(void *state, Steps *years) {
    Forest *forest = state;
    for (uint32_t year = 0; year < years->count; year++) {
        stage_begin(years, "spring");
        if (!spring(forest)) {
            return GRIDLAB_NO_MEMORY;
        }
        stage_end(years, "spring");
        stage_begin(years, "summer");
        (forest->habits.erases_front ? summer : summer_without_erasing)(forest);
        stage_end(years, "summer");
        stage_begin(years, "autumn");
        const gridlab_status status = autumn(forest);
        if (status != GRIDLAB_OK) {
            return status;
        }
        stage_end(years, "autumn");
        stage_begin(years, "winter");
        winter(forest);
        if (forest->habits.sorts) {
            sort_trees(forest);
        }
        stage_end(years, "winter");
    }
    return GRIDLAB_OK;
}

static bool answer(const void *state, gridlab_answer *result) {
    *result = (gridlab_answer){1, {((const Forest *)state)->living}};
    return true;
}

static void snapshot(const void *state, Snapshot *out) {
    const Forest *forest = state;
    for (uint32_t cell = 0; cell < forest->cells; cell++) {
        const size_t mark = snapshot_start_cell(out, forest->food[cell]);
        for (uint32_t i = 0; i < forest->trees[cell].count; i++) {
            snapshot_add_trees(out, mark, forest->trees[cell].items[i], 1);
        }
    }
}

#define WITH_HABITS(its_name, its_summary, ...)                                                    \
    {                                                                                              \
        .problem = &trees_problem, .name = (its_name), .summary = (its_summary),                   \
        .has_stages = true, .limit = TOO_MANY_TREES, .create = create, .advance = advance,         \
        .answer = answer, .snapshot = snapshot, .destroy = destroy, .parts = &(const Habits) {     \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

const Variant trees_vector_insert = WITH_HABITS(
    "vector-insert", "an array of ages per cell: inserts at the front, sorts every year", true,
    true, true);
const Variant trees_no_sort =
    WITH_HABITS("no-sort", "vector-insert without the yearly sort", false, true, true);
const Variant trees_no_front_erase = WITH_HABITS(
    "no-front-erase", "no-sort, and the dead are not erased one by one", false, false, true);
const Variant trees_no_front_insert = WITH_HABITS(
    "no-front-insert", "no-front-erase, and seedlings join at the back", false, false, false);
