/* age-buckets, but it visits only the cells that have trees.
 *
 * A bare cell only gains food, so it can sleep and catch up on its winters when seedlings wake it.
 * One bit per cell says which are awake; walking the bits keeps the visits in memory order. */
#include <stdlib.h>

#include "variants/trees/cohorts.h"

/* All zero is a cell that has slept from the start. */
typedef struct {
    Cohorts cohorts;
    uint32_t parents, seedlings;
    uint32_t food_year;
} Cell;

typedef struct {
    const TreesInstance *instance;
    uint32_t year;
    uint32_t words;
    uint64_t *awake, *ever_awake;
    Cell *cells;
} Forest;

#define EACH_CELL(cell, bitmap, words)                                                             \
    for (uint32_t word = 0; word < (words); word++)                                                \
        for (uint64_t bits = (bitmap)[word], (cell) = 0;                                           \
             bits != 0 && ((cell) = 64 * word + lowest_bit(bits), true); bits &= bits - 1)

static uint32_t food_now(const Forest *forest, uint64_t index) {
    const Cell *cell = &forest->cells[index];
    return (cell->food_year == 0 ? TREES_FIRST_FOOD : cell->cohorts.food) +
           (forest->year - cell->food_year) * forest->instance->feed[index];
}

static void wake(Forest *forest, uint32_t cell) {
    forest->awake[cell / 64] |= UINT64_C(1) << cell % 64;
    forest->ever_awake[cell / 64] |= UINT64_C(1) << cell % 64;
}

static void destroy(void *state) {
    Forest *forest = state;
    EACH_CELL(index, forest->ever_awake, forest->words) {
        free(forest->cells[index].cohorts.list);
    }
    free(forest->cells);
    free(forest);
}

static void *create(const Job *job) {
    const TreesInstance *instance = as_trees(job->instance);
    const uint32_t words = (uint32_t)(instance->base.cells + 63) / 64;
    Forest *forest = calloc(1, sizeof *forest + 2 * sizeof(uint64_t) * words);
    if (forest == NULL) {
        return NULL;
    }
    uint64_t *bitmaps = (uint64_t *)(forest + 1);
    *forest = (Forest){
        instance, 0, words, bitmaps, bitmaps + words, calloc(instance->base.cells, sizeof(Cell))};
    if (forest->cells == NULL) {
        free(forest);
        return NULL;
    }
    bool made = true;
    for (uint32_t i = 0; made && i < instance->tree_count; i++) {
        const uint32_t cell = tree_cell(instance, instance->trees[i]);
        wake(forest, cell);
        made = cohorts_plant(&forest->cells[cell].cohorts, instance->trees[i].age, 1);
    }
    if (!made) {
        destroy(forest);
        return NULL;
    }
    return forest;
}

static bool feed_cell(Forest *forest, uint64_t index) {
    Cell *cell = &forest->cells[index];
    cell->cohorts.food = food_now(forest, index);
    if (!cohorts_feed(&cell->cohorts, cell->seedlings, &cell->parents)) {
        return false;
    }
    cell->seedlings = 0;
    cell->cohorts.food += forest->instance->feed[index];
    cell->food_year = forest->year + 1;
    forest->awake[index / 64] ^= (uint64_t)(cell->cohorts.count == 0) << index % 64;
    return true;
}

static void seed_around(Forest *forest, uint32_t cell) {
    uint32_t neighbours[MAX_NEIGHBOURS];
    const uint32_t count = field_neighbours(forest->instance->base.size, cell, neighbours);
    for (uint32_t n = 0; n < count; n++) {
        forest->cells[neighbours[n]].seedlings += forest->cells[cell].parents;
        wake(forest, neighbours[n]);
    }
}

static gridlab_status advance(void *state, Steps *years) {
    Forest *forest = state;
    for (; forest->year < years->first + years->count; forest->year++) {
        EACH_CELL(index, forest->awake, forest->words) {
            if (!feed_cell(forest, index)) {
                return GRIDLAB_NO_MEMORY;
            }
        }
        /* A cell woken on the way has no parents, so meeting it does no harm. */
        EACH_CELL(index, forest->awake, forest->words) {
            if (forest->cells[index].parents > 0) {
                seed_around(forest, (uint32_t)index);
            }
        }
    }
    return GRIDLAB_OK;
}

static bool answer(const void *state, gridlab_answer *result) {
    const Forest *forest = state;
    *result = (gridlab_answer){1, {0}};
    EACH_CELL(index, forest->awake, forest->words) {
        result->values[0] +=
            cohorts_living(&forest->cells[index].cohorts) + forest->cells[index].seedlings;
    }
    return true;
}

static void snapshot(const void *state, Snapshot *out) {
    const Forest *forest = state;
    for (uint32_t index = 0; index < forest->instance->base.cells; index++) {
        const Cell *cell = &forest->cells[index];
        cohorts_snapshot(&cell->cohorts, food_now(forest, index), cell->seedlings, out);
    }
}

const Variant trees_active_cells = {
    .problem = &trees_problem,
    .name = "active-cells",
    .summary = "a count per age, visiting only the cells that have trees",
    .create = create,
    .advance = advance,
    .answer = answer,
    .snapshot = snapshot,
    .destroy = destroy,
};
