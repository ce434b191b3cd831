#include "variants/trees/readout.h"

#include "variants/trees/sweep.h"

/* The seedlings that a tile's parents have put into the field. */
static uint64_t count_offspring(const Forest *forest, size_t first) {
    const uint32_t last = forest->job.instance->size - 1;
    uint32_t row = (uint32_t)(first / forest->lanes.stride);
    uint32_t column = (uint32_t)(first % forest->lanes.stride);
    uint64_t seedlings = 0;
    for (size_t lane = first; lane < first + TILE_LANES; lane++) {
        const uint32_t around =
            (1U + (row > 0) + (row < last)) * (1U + (column > 0) + (column < last));
        seedlings +=
            (uint64_t)lanes_parents(&forest->lanes, forest->year, (ptrdiff_t)lane) * (around - 1);
        row += column > last;
        column = column > last ? 0 : column + 1;
    }
    return seedlings;
}

typedef struct {
    const Forest *forest;
    uint64_t living[PARALLEL_MAX_PARTS];
} Census;

static void count_living(void *context, Part part) {
    Census *census = context;
    const Forest *forest = census->forest;
    const Lanes *lanes = &forest->lanes;
    const Range tiles = part_range(part, lanes->tile_count);
    uint64_t living = 0;
    for (uint32_t index = tiles.begin; index < tiles.end; index++) {
        const Tile *tile = &lanes->tiles[index];
        const size_t first = (size_t)index * TILE_LANES;
        uint32_t in_lanes = 0;
        for (uint64_t ages = tile->ages; ages != 0; ages &= ages - 1) {
            const uint32_t age = lowest_bit(ages);
            for (size_t lane = 0; lane < TILE_LANES; lane++) {
                in_lanes += lanes_trees(lanes, age, first)[lane];
            }
        }
        for (uint64_t left = tile->awake; left != 0; left &= left - 1) {
            living += cohorts_living(&tile->outliers[lowest_bit(left)].cohorts);
        }
        living += in_lanes;
        living += lanes->seeding[forest->year % 2][index] ? count_offspring(forest, first) : 0;
    }
    census->living[part.index] = living;
}

bool readout_answer(const void *state, gridlab_answer *result) {
    Census census = {state, {0}};
    const uint32_t parts = sweep_parts(&census.forest->lanes, census.forest->job.threads);
    parallel_run(parts, count_living, &census);
    *result = (gridlab_answer){1, {0}};
    for (uint32_t part = 0; part < parts; part++) {
        result->values[0] += census.living[part];
    }
    return true;
}

void readout_cell(const Forest *forest, size_t lane, uint32_t extra_food, Snapshot *out) {
    const Lanes *lanes = &forest->lanes;
    const uint32_t food = lanes_food(lanes, forest->year, lane) + extra_food;
    const uint32_t seedlings = lanes_seedlings(lanes, forest->year, lane);
    const Outlier *outlier = lanes_outlier(lanes, lane);
    if (outlier != NULL) {
        cohorts_snapshot(&outlier->cohorts, food, seedlings, out);
        return;
    }
    const size_t mark = snapshot_start_cell(out, food);
    snapshot_add_trees(out, mark, 1, seedlings);
    for (uint64_t ages = lanes->tiles[lane / TILE_LANES].ages; ages != 0; ages &= ages - 1) {
        const uint32_t age = lowest_bit(ages);
        snapshot_add_trees(out, mark, age, *lanes_trees(lanes, age, lane));
    }
}

void readout_snapshot(const void *state, Snapshot *out) {
    const Forest *forest = state;
    const size_t side = forest->job.instance->size;
    for (size_t cell = 0; cell < side * side; cell++) {
        readout_cell(forest, cell + cell / side, 0, out);
    }
}

static bool has_trees(const Forest *forest, size_t lane) {
    const Lanes *lanes = &forest->lanes;
    const Tile *tile = &lanes->tiles[lane / TILE_LANES];
    bool found = (tile->awake >> lane % TILE_LANES & 1) != 0;
    for (uint64_t ages = tile->ages; !found && ages != 0; ages &= ages - 1) {
        const uint32_t age = lowest_bit(ages);
        found = *lanes_trees(lanes, age, lane) > 0;
    }
    return found || lanes_seedlings(lanes, forest->year, lane) > 0;
}

static uint32_t oldest_in(const Tile *tile) {
    uint32_t oldest = tile->ages != 0 ? 63 - (uint32_t)__builtin_clzll(tile->ages) : 0;
    for (uint64_t left = tile->awake; left != 0; left &= left - 1) {
        const Cohorts *cohorts = &tile->outliers[lowest_bit(left)].cohorts;
        oldest = max_u32(oldest, cohorts->list[cohorts->count - 1].age);
    }
    return oldest;
}

void readout_raise_peak(const void *state, uint32_t gauge, uint64_t *peak) {
    const Forest *forest = state;
    const Lanes *lanes = &forest->lanes;
    uint32_t highest = (uint32_t)*peak;
    for (uint32_t index = 0; index < lanes->tile_count; index++) {
        const Tile *tile = &lanes->tiles[index];
        if (gauge == TREES_GAUGE_OLDEST) {
            highest = max_u32(highest, oldest_in(tile));
            continue;
        }
        const bool beyond_lanes = highest >= LANE_FOOD && tile->food_year == forest->year;
        for (uint64_t left = beyond_lanes ? tile->outside : UINT64_MAX; left != 0;
             left &= left - 1) {
            const size_t lane = (size_t)index * TILE_LANES + lowest_bit(left);
            const uint32_t food = lanes_food(lanes, forest->year, lane);
            if (food > highest && has_trees(forest, lane)) {
                highest = food;
            }
        }
    }
    *peak = highest;
}
