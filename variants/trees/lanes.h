/* The state of the `simd` variant: one cell in each 16-bit lane.
 *
 * Layout. The field's rows lie end to end, with one dead lane between them, and are cut into
 * tiles of 64 lanes. A plane is one number for every lane: food, feed, the trees of one age, or
 * the parents of one autumn. Seedlings are not stored: they are the sum of last autumn's parents
 * around a lane. A dead lane has no food and no feed, so seedlings that fall there vanish.
 *
 * A cell that is too rich or too old for a lane becomes an outlier: a Cohorts of 32-bit counts
 * beside a dead lane. It returns when it fits again. */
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
    uint32_t food_year;
    uint32_t feed;
} Outlier;

typedef struct {
    uint64_t ages;      /* bit a is clear only if no lane has a tree of age a; 0 without trees */
    uint64_t outside;   /* the lanes whose cells are outliers */
    uint64_t awake;     /* those of them that have trees */
    uint64_t seeded;    /* the lanes where seedlings have fallen while `note_seeded` was set */
    Outlier *outliers;  /* one for each lane, or NULL */
    uint32_t food_year; /* a tile without trees sleeps, and gains its food when it wakes */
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

/* Adds the food of a tile's winters up to `year`, and takes out the cells that then do not fit. */
bool outliers_evict(const Lanes *lanes, uint32_t tile_index, uint32_t year);

/* Plays the year of a tile's outliers. Seedlings fall on the lanes in `seeded`. */
bool outliers_play(const Lanes *lanes, uint32_t tile_index, uint32_t year, uint64_t seeded);
