/* A small field as a list of cohorts in each 16-bit lane. lists_kernel.c has the idea and the year.
 *
 * The lanes are those of lanes.h: the rows end to end, with an unused lane after each. But a plane
 * there is one age, and a slot here is one place in every cell's list:
 *
 *     cell              a   b   c   -   d   e   f
 *     slot 0   ages     2   7  31   0   2   0   4      the youngest cohort of each cell
 *              counts   6   1   1   0   9   0   3
 *     slot 1   ages     3  12   0   0  18   0   0      the second youngest
 *              counts   2   1   0   0   1   0   0
 *
 * These cells have 7 different ages, so they take 7 planes, but only 2 slots. */
#pragma once

#include "variants/trees/forest.h"

enum {
    LISTS_MAX_SIDE = 10,
    LIST_LANES = 128,    /* as many as a Permutation reaches */
    LIST_MARGIN = 32,    /* the room that u16_before and u16_after need */
    LIST_SLOTS = 32,     /* 32 different ages eat over 500 a year, which no judge's soil sustains */
    FOOD_BASE = 8192,    /* food is stored as two digits in this base */
    MOST_SERVED = 32767, /* the most food that a cell's trees can share in one spring */
};

typedef struct {
    uint16_t ages[LIST_LANES], counts[LIST_LANES]; /* both are 0 past the end of a list */
} Slot;

/* What is known of each cell besides its trees. */
typedef enum {
    CELL_FOOD_LOW,
    CELL_FOOD_HIGH,
    CELL_FEED,
    CELL_SEEDED,  /* not 0 if seedlings have fallen since the last checkpoint */
    CELL_LONGEST, /* how long its list has lately been; only the sort uses this */
    CELL_PLANES,
} CellPlane;

/* It lies in an arena. The slots come last, so that a copy can leave out those beyond `depth`. */
typedef struct {
    uint32_t stride;     /* the lanes from one row to the next */
    uint32_t lane_count; /* the lanes from here on are empty */
    uint32_t depth;      /* the length of the longest list */
    _Alignas(CACHE_LINE) uint16_t padded_parents[LIST_MARGIN + LIST_LANES + LIST_MARGIN];
    uint16_t cells[CELL_PLANES][LIST_LANES];
    Slot slots[LIST_SLOTS];
} Lists;

/* Plays up to `years`, and returns how many. It stops before a year that does not fit the lanes. */
typedef uint32_t PlayLists(Lists *lists, uint32_t years);

typedef struct {
    PlayLists *play, *play_sorted;
    /* As in a CheckpointKernel. */
    uint32_t (*hash)(const Lists *lists);
    bool (*matches)(const Lists *checkpoint, const Lists *lists);
} ListsKernel;

ISA_DECLARE(ListsKernel, lists_kernel);

/* Empty lists, or NULL when memory runs out. lists_free takes NULL too. */
Lists *lists_new(void);
void lists_free(Lists *lists);

/* Copies a forest that has played at least one year. Returns false if some cell does not fit. */
bool lists_from_forest(Lists *lists, const Forest *forest);

/* Replaces the forest's cells, in its present year. Returns false when memory runs out. */
bool lists_to_forest(const Lists *lists, Forest *forest);

/* Replaces the copy, and starts afresh to note where seedlings fall. */
void lists_save(Lists *checkpoint, Lists *lists);
