/* Firestorm without moving the ice. bit_tiles.h has the layout.
 *
 * Idea. Rotations add up to one small value (turns.h), and the melt asks only where there is ice.
 * So each cast turns one bit per cell from its first place to its present one, finds the melting
 * cells with bit logic, and turns that mask back. The amounts stay put, as binary digits spread
 * over bit planes, where one subtraction serves a whole vector of cells.
 *
 * The melt and the blobs look the same from any side of the board, so the board is held whichever
 * way leaves digit 4 unturned. A turn is then a choice of tile, a choice of slice, one byte
 * shuffle and two table look-ups, and none of it branches on the level.
 *
 * Nothing overflows. Only a cell with ice loses 1, so `low` wraps only if `high` is above 0. It
 * wraps at most once in eight casts and is not 0 again before the eighth, which is when `high`
 * is lowered; until then a stale `any_high` cannot hide that a cell is bare. */
#define NARROW_VECTORS 1

#include "variants/arena.h"
#include "variants/firestorm/bit_logic.h"
#include "variants/firestorm/bit_tiles.h"

enum { HELD_DIGIT = 4, BORROW_PERIOD = 1 << LOW_PLANES, SLICE_VECTORS = SLICE_WORDS / I32_LANES };

#define VECTOR_AT(bits, slice, v) (((U32s *)(bits).slices[slice])[v])

/* A nibble is two quarters of a tile. This sends them to quarters `a` and `b`. */
#define SEND(nibble, a, b) (((nibble)&3) << 2 * (a) | (nibble) >> 2 << 2 * (b))
#define FOUR(first, a, b)                                                                          \
    SEND(first, a, b), SEND((first) + 1, a, b), SEND((first) + 2, a, b), SEND((first) + 3, a, b)
#define NIBBLES(a, b)                                                                              \
    { FOUR(0, a, b), FOUR(4, a, b), FOUR(8, a, b), FOUR(12, a, b) }

/* For each count of digit 5, the low nibble's table and the high one's. */
static const uint8_t quarter_tables[4][2][16] = {{NIBBLES(0, 1), NIBBLES(2, 3)},
                                                 {NIBBLES(1, 3), NIBBLES(0, 2)},
                                                 {NIBBLES(3, 2), NIBBLES(1, 0)},
                                                 {NIBBLES(2, 0), NIBBLES(3, 1)}};

/* The turns of digits 2, 3 and 5, which stay within a slice. */
typedef struct {
    U8s bytes, low_table, high_table;
} SliceTurn;

ALWAYS_INLINE U64s places_in_16(void) {
    static const uint64_t places[] = {EIGHT_PLACES_FROM(0), EIGHT_PLACES_FROM(8),
                                      EIGHT_PLACES_FROM(0), EIGHT_PLACES_FROM(8)};
    return *(const U64s *)places;
}

ALWAYS_INLINE SliceTurn slice_turn_prepare(Turns turns) {
    const uint8_t(*tables)[16] = quarter_tables[turns_count(turns, 5)];
    return (SliceTurn){sources_in_square(places_in_16(), turns_from_digit(turns, 2), 2),
                       u8_look_up(tables[0], (U8s)places_in_16()),
                       u8_look_up(tables[1], (U8s)places_in_16())};
}

ALWAYS_INLINE U32s slice_turn(SliceTurn turn, U32s bits) {
    const U8s bytes = u8_shuffle_by_16((U8s)bits, turn.bytes);
    return (U32s)(u8_shuffle_by_16(turn.low_table, bytes & 15) |
                  u8_shuffle_by_16(turn.high_table, bytes >> 4));
}

/* Where each tile and slice of `turned` comes from. */
typedef struct {
    Turns turns;
    uint8_t slices[VECTOR_BYTES];
} Sources;

ALWAYS_INLINE void sources_prepare(Sources *sources, const BitTiles *tiles) {
    sources->turns = turns_holding_digit(tiles->turns, HELD_DIGIT, tiles->instance->base.size);
    *(U8s *)sources->slices = sources_in_square(places_in_16(), sources->turns, 2);
    /* Or the compiler takes each byte out of the vector, which is slower than loading it. */
    __asm__("" : "+m"(sources->slices));
}

ALWAYS_INLINE size_t source_tile(const Sources *sources, uint32_t across, uint32_t row,
                                 uint32_t column) {
    const Spot from =
        turns_source(turns_from_digit(sources->turns, BIT_TILE_DIGITS), (Spot){row, column});
    return (size_t)from.row * across + from.column;
}

/* Sources jump about in memory, where the processor cannot guess the next. */
ALWAYS_INLINE void prefetch(const void *start, size_t bytes) {
    for (size_t offset = 0; offset < bytes; offset += CACHE_LINE) {
        __builtin_prefetch((const uint8_t *)start + offset);
    }
}

ALWAYS_INLINE void turn_tile(const Sources *sources, SliceTurn forward, const Bits *from,
                             Bits *to) {
#pragma GCC unroll 16
    for (size_t s = 0; s < SLICES; s++) {
        for (size_t v = 0; v < SLICE_VECTORS; v++) {
            VECTOR_AT(*to, s, v) = slice_turn(forward, VECTOR_AT(*from, sources->slices[s], v));
        }
    }
}

static void turn(void *context, Part part) {
    const BitTiles *tiles = context;
    const uint32_t across = tiles->across;
    Sources sources;
    sources_prepare(&sources, tiles);
    const SliceTurn forward = slice_turn_prepare(sources.turns);
    const Range rows = part_range(part, across);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        for (uint32_t column = 0; column < across; column++) {
            prefetch(
                &tiles->has_ice[source_tile(&sources, across, row, (column + 4) & (across - 1))],
                sizeof(Bits));
            turn_tile(&sources, forward,
                      &tiles->has_ice[source_tile(&sources, across, row, column)],
                      &tiles->turned[(size_t)row * across + column]);
        }
    }
}

/* A turned tile and the four that touch it, which are not read if it is `alone`. */
typedef struct {
    const Bits *here, *above, *below, *left, *right;
    bool alone;
} Surroundings;

/* Within a 4 x 4 block a neighbour is the same bit of another slice. From the block's edge it is
 * in the next byte or word, and from the last of those in the next bit or tile. */

ALWAYS_INLINE U32s left_of(Surroundings around, size_t s, size_t v) {
    if (s % 4 > 0) {
        return VECTOR_AT(*around.here, s - 1, v);
    }
    const U32s bits = VECTOR_AT(*around.here, s + 3, v);
    U32s moved = bits << 8 | (bits >> 23 & 0xEE);
    if (!around.alone) {
        moved |= VECTOR_AT(*around.left, s + 3, v) >> 27 & 0x11;
    }
    return moved;
}

ALWAYS_INLINE U32s right_of(Surroundings around, size_t s, size_t v) {
    if (s % 4 < 3) {
        return VECTOR_AT(*around.here, s + 1, v);
    }
    const U32s bits = VECTOR_AT(*around.here, s - 3, v);
    U32s moved = bits >> 8 | (bits << 23 & 0x77000000U);
    if (!around.alone) {
        moved |= VECTOR_AT(*around.right, s - 3, v) << 27 & 0x88000000U;
    }
    return moved;
}

ALWAYS_INLINE U32s above(Surroundings around, size_t s, size_t v) {
    if (s >= 4) {
        return VECTOR_AT(*around.here, s - 4, v);
    }
    U32s before = VECTOR_AT(*around.here, s + 12, (v + SLICE_VECTORS - 1) % SLICE_VECTORS);
    if (v == 0) {
        before = before << 4 & 0xF0F0F0F0U;
    }
    if (v == 0 && !around.alone) {
        before |= VECTOR_AT(*around.above, s + 12, SLICE_VECTORS - 1) >> 4 & 0x0F0F0F0F;
    }
    return u32_from_last(before, VECTOR_AT(*around.here, s + 12, v));
}

ALWAYS_INLINE U32s below(Surroundings around, size_t s, size_t v) {
    if (s < 12) {
        return VECTOR_AT(*around.here, s + 4, v);
    }
    U32s after = VECTOR_AT(*around.here, s - 12, (v + 1) % SLICE_VECTORS);
    if (v == SLICE_VECTORS - 1) {
        after = after >> 4 & 0x0F0F0F0F;
    }
    if (v == SLICE_VECTORS - 1 && !around.alone) {
        after |= VECTOR_AT(*around.below, s - 12, 0) << 4 & 0xF0F0F0F0U;
    }
    return u32_from_second(VECTOR_AT(*around.here, s - 12, v), after);
}

/* Subtracts 1 where `borrow` is set, in one vector of some planes. Returns what is still borrowed
 * at the top, and adds to `*any` where the result is not zero. */
ALWAYS_INLINE U32s subtract(Bits *planes, size_t count, size_t s, size_t v, U32s borrow,
                            U32s *any) {
    for (size_t plane = 0; plane < count; plane++) {
        const U32s digit = VECTOR_AT(planes[plane], s, v) ^ borrow;
        VECTOR_AT(planes[plane], s, v) = digit;
        borrow &= digit;
        *any |= digit;
    }
    return borrow;
}

static void apply_borrows(LowIce *low, HighIce *high, Bits *has_ice) {
    for (size_t s = 0; s < SLICES; s++) {
        for (size_t v = 0; v < SLICE_VECTORS; v++) {
            U32s any = {0};
            subtract(high->high, HIGH_PLANES, s, v, VECTOR_AT(low->borrow, s, v), &any);
            VECTOR_AT(low->borrow, s, v) = (U32s){0};
            VECTOR_AT(low->any_high, s, v) = any;
            for (size_t plane = 0; plane < LOW_PLANES; plane++) {
                any |= VECTOR_AT(low->low[plane], s, v);
            }
            VECTOR_AT(*has_ice, s, v) = any;
        }
    }
}

/* `next` is the tile to prefetch. */
ALWAYS_INLINE void melt_tile(const BitTiles *tiles, const Sources *sources, SliceTurn back,
                             Surroundings around, size_t index, size_t next) {
    LowIce *low = &tiles->low[index];
    Bits *has_ice = &tiles->has_ice[index];
    const uint8_t *next_low = (const uint8_t *)&tiles->low[next];
    const uint8_t *next_has_ice = (const uint8_t *)&tiles->has_ice[next];
#pragma GCC unroll 16
    for (size_t s = 0; s < SLICES; s++) {
        const size_t home = sources->slices[s];
        if (!around.alone && s % 2 == 0) {
            prefetch(next_low + s * sizeof(LowIce) / SLICES, 2 * sizeof(LowIce) / SLICES);
            prefetch(next_has_ice + s * sizeof(Bits) / SLICES, 2 * sizeof(Bits) / SLICES);
        }
        for (size_t v = 0; v < SLICE_VECTORS; v++) {
            const U64s melts = melting((U64s)VECTOR_AT(*around.here, s, v),
                                       (U64s)above(around, s, v), (U64s)below(around, s, v),
                                       (U64s)left_of(around, s, v), (U64s)right_of(around, s, v));
            U32s any = VECTOR_AT(low->any_high, home, v);
            VECTOR_AT(low->borrow, home, v) |=
                subtract(low->low, LOW_PLANES, home, v, slice_turn(back, (U32s)melts), &any);
            VECTOR_AT(*has_ice, home, v) = any;
        }
    }
    if (tiles->casts % BORROW_PERIOD == 0) {
        apply_borrows(low, &tiles->high[index], has_ice);
    }
}

static void melt(void *context, Part part) {
    const BitTiles *tiles = context;
    const uint32_t across = tiles->across;
    Sources sources;
    sources_prepare(&sources, tiles);
    const SliceTurn back = slice_turn_prepare(turns_inverse(sources.turns));
    const Bits *outside = tiles->turned + (size_t)across * across;
    const Range rows = part_range(part, across);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        for (uint32_t column = 0; column < across; column++) {
            const Bits *here = tiles->turned + (size_t)row * across + column;
            const Surroundings around = {here,
                                         row > 0 ? here - across : outside,
                                         row + 1 < across ? here + across : outside,
                                         column > 0 ? here - 1 : outside,
                                         column + 1 < across ? here + 1 : outside,
                                         false};
            melt_tile(tiles, &sources, back, around, source_tile(&sources, across, row, column),
                      source_tile(&sources, across, row, (column + 2) & (across - 1)));
        }
    }
}

/* Up to the judge's limits a cast is a few hundred instructions, so even two calls would show. */
static void cast_alone(BitTiles *shared, uint32_t last) {
    BitTiles tiles = *shared; /* a private copy is not read again after every vector store */
    const uint8_t *levels = tiles.instance->levels;
    while (tiles.casts < last) {
        tiles.turns = turns_after_cast(tiles.turns, levels[tiles.casts++]);
        Sources sources;
        sources_prepare(&sources, &tiles);
        _Alignas(CACHE_LINE) Bits turned;
        turn_tile(&sources, slice_turn_prepare(sources.turns), tiles.has_ice, &turned);
        melt_tile(&tiles, &sources, slice_turn_prepare(turns_inverse(sources.turns)),
                  (Surroundings){.here = &turned, .alone = true}, 0, 0);
    }
    *shared = tiles;
}

const BitTilesKernel ISA_NAME(bit_tiles_kernel) = {turn, melt, cast_alone};
