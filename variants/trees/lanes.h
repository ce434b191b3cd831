/* The state of `simd` and `skip-repeats`: one cell in each 16-bit lane of a vector.
 *
 * Every cell does the same sums each year, so one instruction can do them for 16 or 32 cells, if
 * the same number of neighbouring cells lies side by side in memory. A plane is such an array: one
 * number for every cell. The field's rows lie end to end in it, with an unused lane after each. For
 * a field of 3 x 3 cells, a to i:
 *
 *     lane              0  1  2  3  4  5  6  7  8  9 10
 *     cell              a  b  c  -  d  e  f  -  g  h  i
 *     food              5  9  2  0  7  7  1  0  3  8  6
 *     trees of age 2    0  4  0  0  1  0  0  0  0  2  0
 *     trees of age 3    1  0  0  0  0  0  3  0  0  0  0      and so on, a plane for each age
 *
 * The eight neighbours of any cell are then 1, 3, 4 and 5 lanes away on each side: 1, and the
 * `stride` give or take 1. The unused lanes keep c from touching d. They have no food and no feed,
 * so seedlings that fall there starve at once, and the edges need no test.
 *
 * Seedlings are not stored. A plane holds the number of parents in each cell last autumn, and a
 * cell's seedlings are the sum of that plane over its neighbours.
 *
 * The lanes are cut into tiles of 64. A tile knows which ages it holds, and only those planes are
 * visited. A tile without trees or seedlings sleeps, and its food is brought up to date later.
 *
 * A cell that is too rich for 16 bits, or too old for the planes, becomes an outlier. Its lane is
 * emptied, and it is played as in `age-buckets` until it fits again. */
#pragma once

#include "variants/arena.h"
#include "variants/parallel.h"
#include "variants/trees/cohorts.h"

enum {
    TILE_LANES = 64,
    LANE_FOOD = 32000, /* the most food in a lane in spring, and the most that its dead can add */
    LANE_AGES = 32,    /* a tree that reaches this age takes its cell out */
};

typedef struct {
    Cohorts cohorts;
    uint32_t food_year; /* the food is that at the start of this year */
    uint32_t feed;
} Outlier;

typedef struct {
    uint64_t ages;      /* bit a is clear only if no lane has a tree of age a; 0 without trees */
    uint64_t outside;   /* the lanes whose cells are outliers */
    uint64_t awake;     /* those of them that have trees */
    uint64_t seeded;    /* the lanes where seedlings have fallen while `note_seeded` was set */
    Outlier *outliers;  /* one for each lane, or NULL */
    uint32_t food_year; /* the lanes have the food of the start of this year */
} Tile;

/* Arrays of two are indexed by year % 2: a year reads its own and writes the other. */
typedef struct {
    uint32_t stride; /* the lanes from one row to the next */
    uint32_t tile_count;
    size_t plane_lanes; /* the lanes from one age's plane to the next */
    Tile *tiles;
    uint16_t *food, *feed, *trees;
    uint16_t *parents[2];      /* saturated; readable for stride + 1 lanes past each end */
    uint32_t *many_parents[2]; /* the true number, where `parents` is saturated */
    uint8_t *seeding[2];       /* for each tile, whether it has parents; padded likewise */
    bool note_seeded;
} Lanes;

static inline uint16_t *lanes_trees(const Lanes *lanes, uint32_t age, size_t lane) {
    return lanes->trees + (age - 1) * lanes->plane_lanes + lane;
}

/* NULL for a cell that is in its lane. */
static inline Outlier *lanes_outlier(const Lanes *lanes, size_t lane) {
    const Tile *tile = &lanes->tiles[lane / TILE_LANES];
    return tile->outside >> lane % TILE_LANES & 1 ? &tile->outliers[lane % TILE_LANES] : NULL;
}

/* A cell's food at the start of `year`, with the winters that it has slept through. */
static inline uint32_t lanes_food(const Lanes *lanes, uint32_t year, size_t lane) {
    const Outlier *outlier = lanes_outlier(lanes, lane);
    if (outlier != NULL) {
        return outlier->cohorts.food + (year - outlier->food_year) * outlier->feed;
    }
    const uint32_t slept = year - lanes->tiles[lane / TILE_LANES].food_year;
    return lanes->food[lane] + slept * lanes->feed[lane];
}

typedef struct {
    /* Plays one year in some tiles. Returns false when memory runs out. */
    bool (*play)(const Lanes *lanes, uint32_t year, Range tiles);
} LanesKernel;

ISA_DECLARE(LanesKernel, lanes_kernel);

/* outliers.c. Those that return bool give false when memory runs out. */

uint32_t lanes_parents(const Lanes *lanes, uint32_t year, ptrdiff_t lane);
uint32_t lanes_seedlings(const Lanes *lanes, uint32_t year, size_t lane);

/* Makes an outlier of a lane, which has `food` at the start of `year`. */
bool outliers_add(const Lanes *lanes, size_t lane, uint32_t food, uint32_t year);

/* Puts a cell into a lane that has its feed but no trees, or makes an outlier of it. */
bool outliers_place(const Lanes *lanes, size_t lane, const Cohorts *cohorts, uint32_t year);

/* Adds the food of a tile's winters up to `year`, and takes out the cells that then do not fit. */
bool outliers_evict(const Lanes *lanes, uint32_t tile_index, uint32_t year);

/* Plays the year of a tile's outliers. Seedlings fall on the lanes in `seeded`. */
bool outliers_play(const Lanes *lanes, uint32_t tile_index, uint32_t year, uint64_t seeded);
