/* The state of `still-ice`. bit_tiles_kernel.c has the idea.
 *
 * Layout. The board is cut into tiles of 64 x 64 cells, which lie row by row; a smaller board
 * lies in the top left corner of one. A Bits is one bit for each cell of a tile. With y5..y0 and
 * x5..x0 as the bits of a cell's row and column, its place is
 *
 *     slice y1 y0 x1 x0,   32-bit word y4 y3 y2,   byte x3 x2,   bit y5 x5 x4.
 *
 * So digits 0 and 1 (turns.h) choose the slice, digits 2 and 3 a byte among 16, and digit 5 a
 * pair of bits. Only digit 4 is awkward to turn, and it never has to be. */
#pragma once

#include "variants/firestorm/runs.h"
#include "variants/firestorm/turns.h"
#include "variants/parallel.h"

enum {
    BIT_TILE_SIDE = 64,
    BIT_TILE_DIGITS = 6,
    HELD_DIGIT = 4,
    SLICES = 16,
    SLICE_WORDS = 8,
    LOW_PLANES = 3,
    HIGH_PLANES = 5,
    BORROW_PERIOD = 1 << LOW_PLANES, /* casts */
};

typedef struct {
    uint32_t slices[SLICES][SLICE_WORDS];
} Bits;

/* A cell's ice is low + 8 * (high - borrow), in binary, with one Bits for each binary digit. */
typedef struct {
    Bits low[LOW_PLANES];
    Bits borrow;   /* `low` has wrapped, and `high` has not been lowered yet */
    Bits any_high; /* as of the last time that it was */
} LowIce;

typedef struct {
    Bits high[HIGH_PLANES];
} HighIce;

typedef struct {
    const FirestormInstance *instance;
    uint32_t across; /* tiles in a row */
    uint32_t casts;  /* played so far */
    Turns turns;     /* of all those casts */
    /* These never move: a cell stays where the input had it. */
    LowIce *low;
    HighIce *high;
    Bits *has_ice;
    /* `has_ice` after the turns of all digits but 5, followed by one empty tile for what lies
     * outside the board. */
    Bits *turned;
    bool *part_is_bare; /* what each part of the last melt found */
} BitTiles;

/* The turns so far, seen from the side of the board that leaves digit 4 unturned. */
static inline Turns bit_tiles_held_turns(const BitTiles *tiles) {
    return turns_holding_digit(tiles->turns, HELD_DIGIT, tiles->instance->base.size);
}

typedef struct {
    ParallelWork *turn; /* fills `turned` */
    ParallelWork *melt;
    void (*cast_alone)(BitTiles *tiles,
                       uint32_t last); /* both, in one tile, to that cast or until bare */
} BitTilesKernel;

/* Into and out of the layout. */
typedef struct {
    ParallelWork *load;
    uint64_t (*total_ice)(const BitTiles *tiles);
    ReadRow *read_row; /* of `turned`, which it uses up */
} PlanesKernel;

ISA_DECLARE(BitTilesKernel, bit_tiles_kernel);
ISA_DECLARE(PlanesKernel, planes_kernel);
