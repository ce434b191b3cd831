/* Moves a field between the planes of lanes.h and the lists of lists.h. */
#include "variants/trees/lists.h"

#include <string.h>

Lists *lists_new(void) {
    return (Lists *)arena_open(&(Arena){sizeof(Lists)});
}

void lists_free(Lists *lists) {
    if (lists != NULL) {
        arena_free(lists);
    }
}

/* The cohorts of a cell must come youngest first. Returns false if its list is full. */
static bool append(Lists *lists, uint32_t *lengths, size_t lane, Cohort cohort) {
    if (lengths[lane] == LIST_SLOTS) {
        return false;
    }
    Slot *slot = &lists->slots[lengths[lane]++];
    slot->ages[lane] = (uint16_t)cohort.age;
    slot->counts[lane] = (uint16_t)cohort.count;
    lists->depth = max_u32(lists->depth, lengths[lane]);
    return true;
}

/* The kernel's bounds hold for trees that ate at most MOST_SERVED last spring. Those in the planes
 * did, since LANE_FOOD is less; an outlier's may have eaten more. */
static bool ate_little(const Cohorts *cohorts) {
    uint64_t eaten = 0;
    for (uint32_t i = 0; i < cohorts->count; i++) {
        eaten += (uint64_t)cohorts->list[i].count * (cohorts->list[i].age - 1);
    }
    return eaten <= MOST_SERVED;
}

static bool append_tile(Lists *lists, uint32_t *lengths, const Lanes *lanes, uint32_t index) {
    const Tile *tile = &lanes->tiles[index];
    const size_t first = (size_t)index * TILE_LANES;
    bool fits = true;
    for (uint64_t ages = tile->ages; fits && ages != 0; ages &= ages - 1) {
        const uint32_t age = lowest_bit(ages);
        const uint16_t *plane = lanes_trees(lanes, age, 0);
        for (size_t lane = first; fits && lane < first + TILE_LANES; lane++) {
            fits = plane[lane] == 0 || append(lists, lengths, lane, (Cohort){age, plane[lane]});
        }
    }
    for (uint64_t left = tile->awake; fits && left != 0; left &= left - 1) {
        const Cohorts *cohorts = &tile->outliers[lowest_bit(left)].cohorts;
        fits = ate_little(cohorts);
        for (uint32_t i = 0; fits && i < cohorts->count; i++) {
            fits = append(lists, lengths, first + lowest_bit(left), cohorts->list[i]);
        }
    }
    return fits;
}

bool lists_from_forest(Lists *lists, const Forest *forest) {
    const Lanes *lanes = &forest->lanes;
    const TreesInstance *instance = as_trees(forest->job.instance);
    const uint32_t side = instance->base.size;
    memset(lists->slots, 0, lists->depth * sizeof(Slot));
    lists->depth = 0;
    lists->stride = lanes->stride;
    lists->lane_count = side * lanes->stride - 1;
    for (size_t row = 0; row < side; row++) {
        for (size_t column = 0; column < side; column++) {
            const size_t lane = row * lanes->stride + column;
            const uint32_t food = lanes_food(lanes, forest->year, lane);
            lists->cells[CELL_FOOD_LOW][lane] = (uint16_t)(food % FOOD_BASE);
            lists->cells[CELL_FOOD_HIGH][lane] = (uint16_t)(food / FOOD_BASE);
            lists->cells[CELL_FEED][lane] = instance->feed[row * side + column];
            lists->cells[CELL_SEEDED][lane] =
                lanes->tiles[lane / TILE_LANES].seeded >> lane % TILE_LANES & 1;
            lists->padded_parents[LIST_MARGIN + lane] = lanes->parents[forest->year % 2][lane];
        }
    }
    uint32_t lengths[LIST_LANES] = {0};
    bool fits = true;
    for (uint32_t index = 0; fits && index < lanes->tile_count; index++) {
        fits = append_tile(lists, lengths, lanes, index);
    }
    return fits;
}

/* Leaves a tile without trees or outliers, at the start of `year`. */
static void clear_tile(const Lanes *lanes, uint32_t index, uint32_t year) {
    Tile *tile = &lanes->tiles[index];
    for (uint64_t ages = tile->ages; ages != 0; ages &= ages - 1) {
        memset(lanes_trees(lanes, lowest_bit(ages), (size_t)index * TILE_LANES), 0,
               TILE_LANES * sizeof(uint16_t));
    }
    for (uint64_t left = tile->awake; left != 0; left &= left - 1) {
        tile->outliers[lowest_bit(left)].cohorts.count = 0;
    }
    *tile = (Tile){.outliers = tile->outliers, .food_year = year};
    /* Either plane of parents may now hold some. The kernel clears one if its tile is bare. */
    lanes->seeding[0][index] = lanes->seeding[1][index] = true;
}

bool lists_to_forest(const Lists *lists, Forest *forest) {
    const Lanes *lanes = &forest->lanes;
    for (uint32_t index = 0; index < lanes->tile_count; index++) {
        clear_tile(lanes, index, forest->year);
    }
    for (size_t lane = 0; lane < lists->lane_count; lane++) {
        Cohort list[LIST_SLOTS];
        const uint32_t food = (uint32_t)lists->cells[CELL_FOOD_HIGH][lane] * FOOD_BASE +
                              lists->cells[CELL_FOOD_LOW][lane];
        Cohorts cohorts = {list, 0, LIST_SLOTS, food};
        for (; cohorts.count < lists->depth; cohorts.count++) {
            const Slot *slot = &lists->slots[cohorts.count];
            if (slot->counts[lane] == 0) {
                break;
            }
            list[cohorts.count] = (Cohort){slot->ages[lane], slot->counts[lane]};
        }
        lanes->feed[lane] = lists->cells[CELL_FEED][lane];
        lanes->parents[forest->year % 2][lane] = lists->padded_parents[LIST_MARGIN + lane];
        if (lists->cells[CELL_SEEDED][lane] != 0) {
            lanes->tiles[lane / TILE_LANES].seeded |= UINT64_C(1) << lane % TILE_LANES;
        }
        if (!outliers_place(lanes, lane, &cohorts, forest->year)) {
            return false;
        }
    }
    return true;
}

void lists_save(Lists *checkpoint, Lists *lists) {
    memset(lists->cells[CELL_SEEDED], 0, sizeof lists->cells[CELL_SEEDED]);
    memcpy(checkpoint, lists, offsetof(Lists, slots) + lists->depth * sizeof(Slot));
}
