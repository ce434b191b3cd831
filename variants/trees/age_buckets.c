/* A count per age in every cell, so the work follows the ages alive and not the trees.
 *
 * Trees of one age in one cell are alike: they are a cohort. A crowded cell has over a hundred
 * trees but only a few cohorts. cohorts.h feeds them, with a worked example.
 *
 * A year is two passes over the field. The first is spring, summer and winter, which each cell does
 * by itself. The second is autumn: each cell adds its parents to the seedlings of its neighbours.
 * Seedlings wait beside the cohorts, as one number, until the next spring. */
#include <stdlib.h>

#include "variants/trees/cohorts.h"

typedef struct {
    Cohorts cohorts;
    uint32_t parents, seedlings;
} Cell;

typedef struct {
    const TreesInstance *instance;
    Cell cells[];
} Forest;

static void destroy(void *state) {
    Forest *forest = state;
    for (uint32_t cell = 0; cell < forest->instance->base.cells; cell++) {
        free(forest->cells[cell].cohorts.list);
    }
    free(forest);
}

static void *create(const Job *job) {
    const TreesInstance *instance = as_trees(job->instance);
    Forest *forest = malloc(sizeof *forest + instance->base.cells * sizeof(Cell));
    if (forest == NULL) {
        return NULL;
    }
    forest->instance = instance;
    for (uint32_t cell = 0; cell < instance->base.cells; cell++) {
        forest->cells[cell] = (Cell){.cohorts.food = TREES_FIRST_FOOD};
    }
    for (uint32_t i = 0; i < instance->tree_count; i++) {
        const Tree tree = instance->trees[i];
        if (!cohorts_plant(&forest->cells[tree_cell(instance, tree)].cohorts, tree.age, 1)) {
            destroy(forest);
            return NULL;
        }
    }
    return forest;
}

static void seed_around(Forest *forest, uint32_t cell) {
    uint32_t neighbours[MAX_NEIGHBOURS];
    const uint32_t count = field_neighbours(forest->instance->base.size, cell, neighbours);
    for (uint32_t n = 0; n < count; n++) {
        forest->cells[neighbours[n]].seedlings += forest->cells[cell].parents;
    }
}

static gridlab_status advance(void *state, Steps *years) {
    Forest *forest = state;
    const uint32_t cells = (uint32_t)forest->instance->base.cells;
    for (uint32_t year = 0; year < years->count; year++) {
        for (uint32_t index = 0; index < cells; index++) {
            Cell *cell = &forest->cells[index];
            if (!cohorts_feed(&cell->cohorts, cell->seedlings, &cell->parents)) {
                return GRIDLAB_NO_MEMORY;
            }
            cell->seedlings = 0;
            cell->cohorts.food += forest->instance->feed[index];
        }
        for (uint32_t index = 0; index < cells; index++) {
            if (forest->cells[index].parents > 0) {
                seed_around(forest, index);
            }
        }
    }
    return GRIDLAB_OK;
}

static bool answer(const void *state, gridlab_answer *result) {
    const Forest *forest = state;
    *result = (gridlab_answer){1, {0}};
    for (uint32_t cell = 0; cell < forest->instance->base.cells; cell++) {
        result->values[0] +=
            cohorts_living(&forest->cells[cell].cohorts) + forest->cells[cell].seedlings;
    }
    return true;
}

static void snapshot(const void *state, Snapshot *out) {
    const Forest *forest = state;
    for (uint32_t index = 0; index < forest->instance->base.cells; index++) {
        const Cell *cell = &forest->cells[index];
        cohorts_snapshot(&cell->cohorts, cell->cohorts.food, cell->seedlings, out);
    }
}

const Variant trees_age_buckets = {
    .problem = &trees_problem,
    .name = "age-buckets",
    .summary = "a count per age: a whole cohort eats in one division",
    .create = create,
    .advance = advance,
    .answer = answer,
    .snapshot = snapshot,
    .destroy = destroy,
};
