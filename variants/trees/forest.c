/* Allocates the lanes that lanes.h describes, and plants the input's trees in them. */
#include "variants/trees/forest.h"

#include <string.h>

#include "variants/trees/sweep.h"

/* So many of each age up to 10 leave 25,000 food when they die, which a lane can take. */
enum { MOST_PLANTED_IN_A_LANE = 1000 };

static Forest *allocate(const Job *job) {
    const uint32_t stride = job->instance->size + 1;
    const size_t lane_count = round_up((size_t)job->instance->size * stride, TILE_LANES);
    const size_t tile_count = lane_count / TILE_LANES;
    const size_t margin = round_up(stride + 1, TILE_LANES);
    const size_t tile_margin = margin / TILE_LANES + 2;
    /* An odd number of tiles apart, so that the planes do not compete for one cache set. */
    const size_t plane_lanes = (tile_count | 1) * TILE_LANES;

    Arena arena = {0};
    arena_reserve(&arena, sizeof(Forest));
    const size_t tiles = arena_reserve(&arena, tile_count * sizeof(Tile));
    const size_t seeding = arena_reserve(&arena, 2 * tile_count + 3 * tile_margin);
    const size_t parents = arena_reserve(&arena, (2 * lane_count + 3 * margin) * sizeof(uint16_t));
    const size_t planes = arena_reserve(&arena, (LANE_AGES + 2) * plane_lanes * sizeof(uint16_t));
    const size_t many_parents = arena_reserve(&arena, 2 * lane_count * sizeof(uint32_t));
    uint8_t *base = arena_open(&arena);
    if (base == NULL) {
        return NULL;
    }
    Forest *forest = (Forest *)base;
    *forest = (Forest){.job = *job};
    Lanes *lanes = &forest->lanes;
    lanes->stride = stride;
    lanes->tile_count = (uint32_t)tile_count;
    lanes->plane_lanes = plane_lanes;
    lanes->tiles = (Tile *)(base + tiles);
    lanes->food = (uint16_t *)(base + planes);
    lanes->feed = lanes->food + plane_lanes;
    lanes->trees = lanes->feed + plane_lanes;
    for (size_t i = 0; i < 2; i++) {
        lanes->seeding[i] = base + seeding + tile_margin + i * (tile_count + tile_margin);
        lanes->parents[i] = (uint16_t *)(base + parents) + margin + i * (lane_count + margin);
        lanes->many_parents[i] = (uint32_t *)(base + many_parents) + i * lane_count;
    }
    return forest;
}

void forest_destroy(void *state) {
    const Forest *forest = state;
    for (uint32_t index = 0; index < forest->lanes.tile_count; index++) {
        Outlier *outliers = forest->lanes.tiles[index].outliers;
        for (uint32_t lane = 0; outliers != NULL && lane < TILE_LANES; lane++) {
            free(outliers[lane].cohorts.list);
        }
        free(outliers);
    }
    arena_free(state);
}

static bool plant(const Lanes *lanes, Tree tree) {
    const size_t lane = (size_t)tree.row * lanes->stride + tree.column;
    Tile *tile = &lanes->tiles[lane / TILE_LANES];
    if (lanes_outlier(lanes, lane) == NULL) {
        /* A fresh page that is read before it is written faults twice, and the second fault
         * interrupts every other thread. So a tile's first tree of an age is only written. */
        if (tree.age <= TREES_JUDGE_AGE && (tile->ages >> tree.age & 1) == 0) {
            *lanes_trees(lanes, tree.age, lane) = 1;
            tile->ages |= UINT64_C(1) << tree.age;
            return true;
        }
        if (tree.age <= TREES_JUDGE_AGE &&
            *lanes_trees(lanes, tree.age, lane) < MOST_PLANTED_IN_A_LANE) {
            ++*lanes_trees(lanes, tree.age, lane);
            return true;
        }
        if (!outliers_add(lanes, lane, TREES_FIRST_FOOD, 0)) {
            return false;
        }
    }
    tile->awake |= UINT64_C(1) << lane % TILE_LANES;
    return cohorts_plant(&tile->outliers[lane % TILE_LANES].cohorts, tree.age, 1);
}

typedef struct {
    const Forest *forest;
    bool failed[PARALLEL_MAX_PARTS];
} Planting;

/* The trees come in any order, so each part reads them all, and plants those in its own tiles. */
static void plant_part(void *context, Part part) {
    Planting *planting = context;
    const TreesInstance *instance = as_trees(planting->forest->job.instance);
    const Lanes *lanes = &planting->forest->lanes;
    const Range tiles = part_range(part, lanes->tile_count);
    bool fits = true;
    for (uint32_t i = 0; fits && i < instance->tree_count; i++) {
        const Tree tree = instance->trees[i];
        const uint32_t tile = (tree.row * lanes->stride + tree.column) / TILE_LANES;
        fits = tile < tiles.begin || tile >= tiles.end || plant(lanes, tree);
    }
    planting->failed[part.index] = !fits;
}

static void fill_soil(void *context, Part part) {
    const Forest *forest = context;
    const Lanes *lanes = &forest->lanes;
    const size_t side = forest->job.instance->size;
    const Range rows = part_range(part, (uint32_t)side);
    for (size_t row = rows.begin; row < rows.end; row++) {
        const size_t first = row * lanes->stride;
        memcpy(lanes->feed + first, as_trees(forest->job.instance)->feed + row * side,
               side * sizeof *lanes->feed);
        for (size_t lane = first; lane < first + side; lane++) {
            lanes->food[lane] = TREES_FIRST_FOOD;
        }
    }
}

void *forest_create(const Job *job) {
    Forest *forest = allocate(job);
    if (forest == NULL) {
        return NULL;
    }
    const uint32_t parts = sweep_parts(&forest->lanes, job->threads);
    Planting planting = {forest, {false}};
    parallel_run(parts, fill_soil, forest);
    parallel_run(parts, plant_part, &planting);
    if (memchr(planting.failed, true, parts) != NULL) {
        forest_destroy(forest);
        return NULL;
    }
    return forest;
}

bool forest_play(Forest *forest, uint32_t years) {
    const Steps steps = {.first = forest->year, .count = years};
    forest->year += years;
    return sweep_years(&forest->lanes, &forest->job, steps);
}
