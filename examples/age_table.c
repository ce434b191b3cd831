/* An example variant, which docs/contributing.md adds and races: a dense table of cells by ages.
 * It is simple, and it pays for every age up to the oldest in the field. */
#include <stdlib.h>

#include "variants/trees/field.h"

typedef struct {
    const TreesInstance *instance;
    uint32_t ages, oldest;
    uint32_t table[]; /* for each cell: its food, then its trees of age 1, 2 and so on */
} Forest;

#define CELL(forest, cell) ((forest)->table + (size_t)(cell) * (forest)->ages)

static void *create(const Job *job) {
    const TreesInstance *instance = as_trees(job->instance);
    const uint32_t ages = TREES_MAX_AGE + instance->base.steps + 2;
    Forest *forest = calloc(1, sizeof *forest + instance->base.cells * ages * sizeof(uint32_t));
    if (forest == NULL) {
        return NULL;
    }
    *forest = (Forest){instance, ages, 1};
    for (uint32_t cell = 0; cell < instance->base.cells; cell++) {
        CELL(forest, cell)[0] = TREES_FIRST_FOOD;
    }
    for (uint32_t i = 0; i < instance->tree_count; i++) {
        CELL(forest, tree_cell(instance, instance->trees[i]))[instance->trees[i].age]++;
        forest->oldest = max_u32(forest->oldest, instance->trees[i].age);
    }
    return forest;
}

/* Every season but autumn. Returns the oldest age left. */
static uint32_t feed_cell(uint32_t *cell, uint32_t oldest, uint32_t feed) {
    uint32_t fed = 0;
    uint32_t highest = 1;
    for (uint32_t age = 1; age <= oldest + 1; age++) {
        const uint32_t hungry = cell[age];
        cell[age] = fed;
        highest = fed > 0 ? age : highest;
        fed = min_u32(hungry, cell[0] / age);
        cell[0] -= fed * age;
        feed += (hungry - fed) * (age / 2);
    }
    cell[0] += feed;
    return highest;
}

static void seed_around(Forest *forest, uint32_t cell) {
    uint32_t neighbours[MAX_NEIGHBOURS];
    const uint32_t count = field_neighbours(forest->instance->base.size, cell, neighbours);
    for (uint32_t age = TREES_SEEDING_AGE; age <= forest->oldest; age += TREES_SEEDING_AGE) {
        for (uint32_t n = 0; n < count; n++) {
            CELL(forest, neighbours[n])[1] += CELL(forest, cell)[age];
        }
    }
}

static gridlab_status advance(void *state, Steps *years) {
    Forest *forest = state;
    for (uint32_t year = 0; year < years->count; year++) {
        uint32_t oldest = 1;
        for (uint32_t cell = 0; cell < forest->instance->base.cells; cell++) {
            oldest = max_u32(oldest, feed_cell(CELL(forest, cell), forest->oldest,
                                               forest->instance->feed[cell]));
        }
        forest->oldest = oldest;
        for (uint32_t cell = 0; cell < forest->instance->base.cells; cell++) {
            seed_around(forest, cell);
        }
    }
    return GRIDLAB_OK;
}

static bool answer(const void *state, gridlab_answer *result) {
    const Forest *forest = state;
    *result = (gridlab_answer){1, {0}};
    for (uint32_t cell = 0; cell < forest->instance->base.cells; cell++) {
        for (uint32_t age = 1; age <= forest->oldest; age++) {
            result->values[0] += CELL(forest, cell)[age];
        }
    }
    return true;
}

static void snapshot(const void *state, Snapshot *out) {
    const Forest *forest = state;
    for (uint32_t cell = 0; cell < forest->instance->base.cells; cell++) {
        const size_t mark = snapshot_start_cell(out, CELL(forest, cell)[0]);
        for (uint32_t age = 1; age <= forest->oldest; age++) {
            snapshot_add_trees(out, mark, age, CELL(forest, cell)[age]);
        }
    }
}

const Variant trees_age_table = {
    .problem = &trees_problem,
    .name = "age-table",
    .summary = "a dense table of cells by ages",
    .limit = "its table would need too much memory",
    .max_size = 400,
    .create = create,
    .advance = advance,
    .answer = answer,
    .snapshot = snapshot,
    .destroy = free,
};
