/* One year of trees, 64 cells at a time. lanes.h has the layout.
 *
 * Idea. This is the loop of cohorts.h, run in every lane at once. For each age that the tile holds,
 * youngest first, fed = min(trees, food / age). At age 3, in four lanes:
 *
 *     food          10   2   7  50
 *     trees          2   4   3   0
 *     food / 3       3   0   2  16
 *     fed            2   0   2   0      stored in the plane of age 4, which ages them
 *     food left      4   2   1  50
 *
 * No lane needs a branch. One without such trees feeds 0 of them. One where a tree has starved has
 * less food left than any older tree needs, so from then on it feeds 0 too.
 *
 * No lane overflows. In spring a lane holds at most LANE_FOOD, below the 2^15 that the division
 * needs. Its trees ate at most that much last year, so their compost is at most LANE_FOOD too,
 * and the new food is at most 2 * 32,000 + 1,000. Each parent ate 4 or more, so there are at most
 * 8,000. A sum of seedlings stops at 65,535, which changes nothing: those beyond the food starve,
 * and leave 1 / 2 = 0 compost. */
#include "variants/trees/tile_vectors.h"

/* Masks of ages: the age 1, and the multiples of 5 that a lane can hold. */
#define SEEDLING_BIT (UINT64_C(1) << 1)
enum { SEEDING_BITS = 1 << 5 | 1 << 10 | 1 << 15 | 1 << 20 | 1 << 25 | 1 << 30 };

/* Vectors cannot divide integers, so food / age is food * multiplier >> 16 >> shift, where the
 * multiplier is 2^(16 + shift) / age, rounded up. For age 3 that is 2^17 / 3 = 43,691, and
 * 10 * 43,691 >> 17 = 3.
 *
 * The shift is the largest with 2^shift < age, so the multiplier fits 16 bits. Rounding it up makes
 * the quotient too large by less than food / 2^(16 + shift). As age <= 2^(shift + 1), that is below
 * 1 / age for any food below 2^15: too little to reach the next whole number. */
typedef struct {
    uint16_t multiplier, shift, age, compost;
} Divisor;

#define SHIFT(age) (((age) > 2) + ((age) > 4) + ((age) > 8) + ((age) > 16))
#define DIVISOR(age)                                                                               \
    { ((0x10000 << SHIFT(age)) + (age)-1) / (age), SHIFT(age), (age), (age) / 2 }
#define FIVE_FROM(age)                                                                             \
    DIVISOR(age), DIVISOR((age) + 1), DIVISOR((age) + 2), DIVISOR((age) + 3), DIVISOR((age) + 4)

static const Divisor divisors[LANE_AGES] = {[2] = FIVE_FROM(2), FIVE_FROM(7),  FIVE_FROM(12),
                                            FIVE_FROM(17),      FIVE_FROM(22), FIVE_FROM(27)};

ALWAYS_INLINE U16s splat(uint32_t value) {
    return (U16s){0} + (uint16_t)value;
}

ALWAYS_INLINE bool any_in_tile(const U16s *plane) {
    U16s merged = plane[0];
    for (size_t v = 1; v < VECTORS; v++) {
        merged |= plane[v];
    }
    return u16_any(merged);
}

/* Whether any tile that touches this one had parents last autumn. */
ALWAYS_INLINE bool seeds_may_fall(const Lanes *lanes, uint32_t year, uint32_t tile) {
    const uint8_t *here = lanes->seeding[year % 2] + tile;
    const uint8_t *above = here - (lanes->stride + TILE_LANES) / TILE_LANES;
    const uint8_t *below = here + (lanes->stride - 1) / TILE_LANES;
    return above[0] | above[1] | above[2] | here[-1] | here[0] | here[1] | below[0] | below[1] |
           below[2];
}

ALWAYS_INLINE U16s sum_around(const uint16_t *parents, size_t stride) {
    const uint16_t *above = parents - stride;
    const uint16_t *below = parents + stride;
    const U16s top = u16_add_saturated(*(const U16s *)(above - 1), *(const U16s *)(above + 1));
    const U16s sides =
        u16_add_saturated(*(const U16s *)(parents - 1), *(const U16s *)(parents + 1));
    const U16s bottom = u16_add_saturated(*(const U16s *)(below - 1), *(const U16s *)(below + 1));
    const U16s middle = u16_add_saturated(*(const U16s *)above, *(const U16s *)below);
    return u16_add_saturated(u16_add_saturated(top, sides), u16_add_saturated(bottom, middle));
}

/* Spring, summer and winter. Updates the mask of `ages`, and returns whether some lane now has too
 * much food. */
ALWAYS_INLINE bool feed_tile(const Lanes *lanes, size_t first, uint64_t *ages,
                             const U16s *seedlings) {
    U16s *stored_food = (U16s *)(lanes->food + first);
    U16s food[VECTORS];
    U16s fed[VECTORS];
    U16s gain[VECTORS];
    for (size_t v = 0; v < VECTORS; v++) {
        fed[v] = u16_min(seedlings[v], stored_food[v]);
        food[v] = stored_food[v] - fed[v];
        gain[v] = ((const U16s *)(lanes->feed + first))[v];
    }
    uint64_t grown_ages = (uint64_t)any_in_tile(fed) << 2;
    /* The fed are stored one turn late, once the trees that were in their new plane are read. */
    U16s *grown = (U16s *)lanes_trees(lanes, 2, first);
    for (uint64_t left = *ages & ~SEEDLING_BIT; left != 0; left &= left - 1) {
        const uint32_t age = lowest_bit(left);
        const Divisor divisor = divisors[age];
        U16s *plane = (U16s *)lanes_trees(lanes, age, first);
        for (size_t v = 0; v < VECTORS; v++) {
            const U16s trees = plane[v];
            plane[v] = splat(0);
            grown[v] = fed[v];
            const U16s meals = u16_multiply_high(food[v], splat(divisor.multiplier));
            fed[v] = u16_min(trees, meals >> divisor.shift);
            food[v] -= fed[v] * divisor.age;
            gain[v] += (trees - fed[v]) * divisor.compost;
        }
        grown = (U16s *)lanes_trees(lanes, age + 1, first);
        grown_ages |= (uint64_t)any_in_tile(fed) << (age + 1);
    }
    *ages = grown_ages;
    U16s excess = {0};
    for (size_t v = 0; v < VECTORS; v++) {
        grown[v] = fed[v];
        stored_food[v] = food[v] + gain[v];
        excess |= stored_food[v] ^ u16_min(stored_food[v], splat(LANE_FOOD));
    }
    return u16_any(excess);
}

/* Autumn. Age 5 is read even if it is empty, which is quicker than a branch that is hard to guess.
 */
ALWAYS_INLINE void count_parents(const Lanes *lanes, size_t first, uint64_t ages, U16s *stored) {
    U16s parents[VECTORS];
    for (size_t v = 0; v < VECTORS; v++) {
        parents[v] = ((const U16s *)lanes_trees(lanes, TREES_SEEDING_AGE, first))[v];
    }
    for (uint64_t left = ages & SEEDING_BITS & ~(1U << TREES_SEEDING_AGE); left != 0;
         left &= left - 1) {
        for (size_t v = 0; v < VECTORS; v++) {
            parents[v] += ((const U16s *)lanes_trees(lanes, lowest_bit(left), first))[v];
        }
    }
    for (size_t v = 0; v < VECTORS; v++) {
        stored[v] = parents[v];
    }
}

/* Adds the food of the winters that the tile slept through. */
static bool wake_tile(const Lanes *lanes, uint32_t index, uint32_t year) {
    Tile *tile = &lanes->tiles[index];
    const uint32_t slept = year - tile->food_year;
    U16s *stored = (U16s *)lanes->food + (size_t)index * VECTORS;
    const U16s *feed = (const U16s *)lanes->feed + (size_t)index * VECTORS;
    U16s food[VECTORS];
    U16s excess = {0};
    for (size_t v = 0; v < VECTORS; v++) {
        food[v] = stored[v] + feed[v] * (uint16_t)slept;
        excess |= food[v] ^ u16_min(food[v], splat(LANE_FOOD));
    }
    if (slept > LANE_FOOD / TREES_MAX_FEED || u16_any(excess)) {
        return outliers_evict(lanes, index, year);
    }
    memcpy(stored, food, sizeof food);
    return true;
}

ALWAYS_INLINE bool play_lanes(const Lanes *lanes, const Lanes *shared, uint32_t index,
                              uint32_t year, bool seeded) {
    Tile *tile = &lanes->tiles[index];
    const size_t first = (size_t)index * TILE_LANES;
    if (tile->food_year != year && !wake_tile(shared, index, year)) {
        return false;
    }
    U16s seedlings[VECTORS];
#pragma GCC unroll 8
    for (size_t v = 0; v < VECTORS; v++) {
        const uint16_t *parents = lanes->parents[year % 2] + first + v * U16_LANES;
        seedlings[v] = seeded ? sum_around(parents, lanes->stride) : splat(0);
    }
    const uint64_t seeded_lanes =
        seeded && (lanes->note_seeded || tile->outside != 0) ? nonzero_lanes(seedlings) : 0;
    if (lanes->note_seeded) {
        tile->seeded |= seeded_lanes;
    }
    for (size_t v = 0; year == 0 && v < VECTORS; v++) {
        seedlings[v] = ((U16s *)lanes_trees(lanes, 1, first))[v];
        ((U16s *)lanes_trees(lanes, 1, first))[v] = splat(0);
    }
    uint64_t ages = tile->ages;
    const bool too_rich = feed_tile(lanes, first, &ages, seedlings);
    tile->ages = ages;
    tile->food_year = year + 1;
    count_parents(lanes, first, ages, (U16s *)(lanes->parents[(year + 1) % 2] + first));
    lanes->seeding[(year + 1) % 2][index] = (ages & SEEDING_BITS) != 0;

    if ((tile->awake | (tile->outside & seeded_lanes)) != 0 &&
        !outliers_play(shared, index, year, seeded_lanes)) {
        return false;
    }
    return (!too_rich && ages >> LANE_AGES == 0) || outliers_evict(shared, index, year + 1);
}

static bool play(const Lanes *shared, uint32_t year, Range tiles) {
    const Lanes lanes = *shared; /* a private copy is not read again after every vector store */
    uint8_t *seeding = lanes.seeding[(year + 1) % 2];
    for (uint32_t index = tiles.begin; index < tiles.end; index++) {
        const Tile *tile = &lanes.tiles[index];
        const bool seeded = seeds_may_fall(&lanes, year, index);
        if (seeded || tile->ages != 0) {
            if (!play_lanes(&lanes, shared, index, year, seeded)) {
                return false;
            }
            continue;
        }
        if (seeding[index]) {
            memset(lanes.parents[(year + 1) % 2] + (size_t)index * TILE_LANES, 0,
                   TILE_LANES * sizeof(uint16_t));
            seeding[index] = false;
        }
        if (tile->awake != 0 && !outliers_play(shared, index, year, 0)) {
            return false;
        }
    }
    return true;
}

const LanesKernel ISA_NAME(lanes_kernel) = {play};
