/* The state of `still-ice`, `lazy-planes` and `no-turns`. still_ice.c has the idea that they share.
 *
 * The board is cut into tiles of 64 x 64 cells, which lie row by row; a smaller board lies in the
 * top left corner of one. A Bits is one bit for each cell of a tile: 16 slices of 256 bits.
 *
 * The bits are not in reading order, but in one that makes turning cheap. Write a cell's row and
 * column in binary as y5..y0 and x5..x0. A turn changes each pair (yd, xd), digit d, by itself
 * (turns.h). So each digit is put where the processor can rearrange it in one step:
 *
 *     digit      chooses            to turn it
 *     0 and 1    slice y1 y0 x1 x0  read another slice
 *     2 and 3    byte y3 y2 x3 x2   one byte shuffle, which reaches 16 bytes
 *     4          y4: which 16 bytes; x4: bit 0 of the position in the byte
 *     5          y5 x5: bits 2 and 1 of the position in the byte
 *     6 and up   the tile           read another tile
 *
 * For example, row 13 = 001101 and column 38 = 100110 is slice 0110 = 6, byte 1101 = 13 of its
 * first 16, and bit 010 = 2. Seen as 32-bit words, that is word y4 y3 y2 = 3 and byte x3 x2 = 1.
 *
 * Digits 4 and 5 would be slow to turn, and a cast turns neither:
 *
 *   - Neighbours stay neighbours when the whole board turns, and that adds one to the count of
 *     every digit. So we look at the board from whichever side makes digit 4's count 0.
 *   - Digit 5 says which quarter of the tile a cell is in. That matters only for a neighbour across
 *     the edge of a quarter, so the melt looks for those in the right place instead. */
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

/* Amounts are binary numbers with one Bits, a plane, for each binary digit. A cell's ice is
 * low + 8 * (high - borrow). A cast subtracts from `low` alone, and notes in `borrow` if that went
 * below 0. Every eighth cast takes the borrows out of `high`, so most casts skip five planes:
 *
 *     ice       17   16   15   14      after the eighth cast: 14
 *     low        1    0    7    6                              6
 *     borrow     0    0    1    1                              0
 *     high       2    2    2    2                              1
 */
typedef struct {
    Bits low[LOW_PLANES];
    Bits borrow;   /* `low` has wrapped, and `high` has not been lowered yet */
    Bits any_high; /* `high` is not 0 */
} LowIce;

/* What `lazy-planes` and `no-turns` keep in place of LowIce. lazy_kernel.c has the idea. */
typedef struct {
    Bits copies[2]; /* before and after the first of two subtractions */
    Bits any_above; /* some higher plane is not 0 */
} LazyPlane;

typedef struct {
    LazyPlane low[LOW_PLANES];
} LazyIce;

/* Which copy of a low plane of LazyIce is the present one, after that many casts. */
static inline size_t lazy_copy(uint32_t casts, size_t plane) {
    return casts >> plane & 1;
}

typedef struct {
    Bits high[HIGH_PLANES];
} HighIce;

typedef struct {
    const FirestormInstance *instance;
    uint32_t across; /* tiles in a row */
    uint32_t casts;  /* played so far */
    Turns turns;     /* of all those casts */
    /* These never move: a cell stays where the input had it. */
    HighIce *high;
    LazyIce *lazy; /* or NULL, and then the next two are used */
    LowIce *low;
    Bits *has_ice;
    /* Which cells have ice after the turns of all digits but 5, followed by one empty tile for what
     * lies outside the board. */
    Bits *turned;
    bool *part_is_bare; /* what each part of the last melt found */
} BitTiles;

/* The turns so far, seen from the side of the board that leaves digit 4 unturned. */
static inline Turns bit_tiles_held_turns(const BitTiles *tiles) {
    return turns_holding_digit(tiles->turns, HELD_DIGIT, tiles->instance->base.size);
}

/* Plays a board of one tile, up to cast `last` or until it is bare. */
typedef void CastAlone(BitTiles *tiles, uint32_t last);

typedef struct {
    ParallelWork *turn;           /* fills `turned` */
    ParallelWork *begin, *finish; /* a cast; every part begins before any finishes */
    CastAlone *cast_alone;
} BitTilesKernel;

typedef struct {
    CastAlone *cast_alone;
} NoTurnsKernel;

/* Into and out of the layout. */
typedef struct {
    ParallelWork *load;
    uint64_t (*total_ice)(const BitTiles *tiles);
    ReadRow *read_row; /* of `turned`, which it uses up */
} PlanesKernel;

ISA_DECLARE(BitTilesKernel, bit_tiles_kernel);
ISA_DECLARE(BitTilesKernel, lazy_kernel);
ISA_DECLARE(NoTurnsKernel, no_turns_kernel);
ISA_DECLARE(PlanesKernel, planes_kernel);
