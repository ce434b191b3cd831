/* The cells of the `simd` variant that do not fit a lane, and their way out and back. */
#include "variants/trees/lanes.h"

uint32_t lanes_parents(const Lanes *lanes, uint32_t year, ptrdiff_t lane) {
    const uint16_t parents = lanes->parents[year % 2][lane];
    return parents < UINT16_MAX ? parents : lanes->many_parents[year % 2][lane];
}

uint32_t lanes_seedlings(const Lanes *lanes, uint32_t year, size_t lane) {
    uint32_t seedlings = 0;
#pragma GCC unroll 9
    for (ptrdiff_t way = 0; way < 9; way++) {
        const ptrdiff_t offset = (way / 3 - 1) * (ptrdiff_t)lanes->stride + way % 3 - 1;
        seedlings += way != 4 ? lanes_parents(lanes, year, (ptrdiff_t)lane + offset) : 0;
    }
    return seedlings;
}

bool outliers_add(const Lanes *lanes, size_t lane, uint32_t food, uint32_t year) {
    Tile *tile = &lanes->tiles[lane / TILE_LANES];
    if (tile->outliers == NULL && (tile->outliers = calloc(TILE_LANES, sizeof(Outlier))) == NULL) {
        return false;
    }
    Outlier *outlier = &tile->outliers[lane % TILE_LANES];
    outlier->cohorts.food = food;
    outlier->food_year = year;
    outlier->feed = lanes->feed[lane];
    lanes->food[lane] = lanes->feed[lane] = 0;
    for (uint64_t ages = tile->ages; ages != 0; ages &= ages - 1) {
        const uint32_t age = lowest_bit(ages);
        uint16_t *count = lanes_trees(lanes, age, lane);
        if (*count > 0 && !cohorts_plant(&outlier->cohorts, age, *count)) {
            return false;
        }
        *count = 0;
    }
    tile->outside |= UINT64_C(1) << lane % TILE_LANES;
    tile->awake |= (uint64_t)(outlier->cohorts.count > 0) << lane % TILE_LANES;
    return true;
}

bool outliers_evict(const Lanes *lanes, uint32_t tile_index, uint32_t year) {
    Tile *tile = &lanes->tiles[tile_index];
    const size_t first = (size_t)tile_index * TILE_LANES;
    for (size_t lane = first; lane < first + TILE_LANES; lane++) {
        const uint32_t food = lanes->food[lane] + (year - tile->food_year) * lanes->feed[lane];
        const bool too_old =
            tile->ages >> LANE_AGES != 0 && *lanes_trees(lanes, LANE_AGES, lane) > 0;
        if (food <= LANE_FOOD && !too_old) {
            lanes->food[lane] = (uint16_t)food;
        } else if (!outliers_add(lanes, lane, food, year)) {
            return false;
        }
    }
    tile->food_year = year;
    tile->ages &= ~(UINT64_C(1) << LANE_AGES);
    return true;
}

/* With room to spare, so that a cell does not go in and out every year. */
static bool fits_a_lane(const Cohorts *cohorts) {
    if (cohorts->food > LANE_FOOD / 2 ||
        (cohorts->count > 0 && cohorts->list[cohorts->count - 1].age > LANE_AGES / 2)) {
        return false;
    }
    uint64_t compost = 0; /* every tree has eaten once, so it is at least 2 and counts here */
    for (uint32_t i = 0; i < cohorts->count; i++) {
        compost += (uint64_t)cohorts->list[i].count * (cohorts->list[i].age / 2);
    }
    return compost <= LANE_FOOD;
}

static void fill_lane(const Lanes *lanes, size_t lane, const Cohorts *cohorts) {
    lanes->food[lane] = (uint16_t)cohorts->food;
    for (uint32_t i = 0; i < cohorts->count; i++) {
        const Cohort cohort = cohorts->list[i];
        *lanes_trees(lanes, cohort.age, lane) = (uint16_t)cohort.count;
        lanes->tiles[lane / TILE_LANES].ages |= UINT64_C(1) << cohort.age;
    }
}

static void return_to_lane(const Lanes *lanes, size_t lane, Outlier *outlier) {
    fill_lane(lanes, lane, &outlier->cohorts);
    lanes->feed[lane] = (uint16_t)outlier->feed;
    outlier->cohorts.count = 0;
    lanes->tiles[lane / TILE_LANES].outside &= ~(UINT64_C(1) << lane % TILE_LANES);
}

bool outliers_place(const Lanes *lanes, size_t lane, const Cohorts *cohorts, uint32_t year) {
    if (fits_a_lane(cohorts)) {
        fill_lane(lanes, lane, cohorts);
        return true;
    }
    Tile *tile = &lanes->tiles[lane / TILE_LANES];
    bool fits = outliers_add(lanes, lane, cohorts->food, year);
    for (uint32_t i = 0; fits && i < cohorts->count; i++) {
        fits = cohorts_plant(&tile->outliers[lane % TILE_LANES].cohorts, cohorts->list[i].age,
                             cohorts->list[i].count);
        tile->awake |= UINT64_C(1) << lane % TILE_LANES;
    }
    return fits;
}

static void record_parents(const Lanes *lanes, uint32_t year, size_t lane, uint32_t parents) {
    lanes->parents[year % 2][lane] = (uint16_t)min_u32(parents, UINT16_MAX);
    lanes->seeding[year % 2][lane / TILE_LANES] = true;
    if (parents >= UINT16_MAX) {
        lanes->many_parents[year % 2][lane] = parents;
    }
}

/* The usual outlier: one old cohort, no seedlings and food for all. It needs no division, and it
 * stays an outlier. Returns false, and changes nothing, for any other. */
static inline bool play_lone_cohort(Outlier *outlier, uint32_t *parents) {
    Cohort *cohort = outlier->cohorts.list;
    const uint64_t eaten = (uint64_t)cohort->count * cohort->age;
    if (outlier->cohorts.count != 1 || cohort->age < LANE_AGES / 2 ||
        eaten > outlier->cohorts.food) {
        return false;
    }
    outlier->cohorts.food += outlier->feed - (uint32_t)eaten;
    outlier->food_year++;
    *parents = ++cohort->age % TREES_SEEDING_AGE == 0 ? cohort->count : 0;
    return true;
}

/* Any outlier's year. Returns false when memory runs out. Inlined, it would take the registers of
 * the usual case. */
__attribute__((noinline)) static bool play_outlier(const Lanes *lanes, size_t lane, uint32_t year,
                                                   bool seeded) {
    Tile *tile = &lanes->tiles[lane / TILE_LANES];
    Outlier *outlier = &tile->outliers[lane % TILE_LANES];
    const uint32_t seedlings = seeded ? lanes_seedlings(lanes, year, lane) : 0;
    outlier->cohorts.food += (year - outlier->food_year) * outlier->feed;
    uint32_t parents = 0;
    if (!cohorts_feed(&outlier->cohorts, seedlings, &parents)) {
        return false;
    }
    outlier->cohorts.food += outlier->feed;
    outlier->food_year = year + 1;
    if (parents > 0) {
        record_parents(lanes, year + 1, lane, parents);
    }
    if (tile->food_year == year + 1 && fits_a_lane(&outlier->cohorts)) {
        return_to_lane(lanes, lane, outlier);
    }
    tile->awake &= ~(UINT64_C(1) << lane % TILE_LANES);
    tile->awake |= (uint64_t)(outlier->cohorts.count > 0) << lane % TILE_LANES;
    return true;
}

bool outliers_play(const Lanes *lanes, uint32_t tile_index, uint32_t year, uint64_t seeded) {
    const Tile *tile = &lanes->tiles[tile_index];
    const size_t first = (size_t)tile_index * TILE_LANES;
    uint64_t others = tile->outside & seeded;
    for (uint64_t left = tile->awake & ~seeded; left != 0; left &= left - 1) {
        uint32_t parents = 0;
        if (!play_lone_cohort(&tile->outliers[lowest_bit(left)], &parents)) {
            others |= UINT64_C(1) << lowest_bit(left);
        } else if (parents > 0) {
            record_parents(lanes, year + 1, first + lowest_bit(left), parents);
        }
    }
    for (; others != 0; others &= others - 1) {
        const uint32_t index = lowest_bit(others);
        if (!play_outlier(lanes, first + index, year, seeded >> index & 1)) {
            return false;
        }
    }
    return true;
}
