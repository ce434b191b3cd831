/* One cast of `still-ice`. still_ice.c has the idea, and bit_tiles.h the layout.
 *
 * `turn` fills `turned` from `has_ice`. `melt` finds the melting cells in `turned`, turns them back
 * and subtracts them. Neither branches on the level, so every cast takes the same time, and the
 * worst case is any board that keeps some ice to the end.
 *
 * A cell has ice if `low` or `high` is not 0. That ignores `borrow`, and is still right: a borrow
 * leaves `low` at 7, which takes seven more casts to reach 0, and by then the borrow has been taken
 * out of `high`. For the same reason a cell never borrows twice in between. And only a cell with
 * ice melts, so `high` is at least 1 when `low` borrows from it. */
#define NARROW_VECTORS 1

#include "variants/arena.h"
#include "variants/firestorm/bit_logic.h"
#include "variants/firestorm/subtract.h"
#include "variants/firestorm/turn_tables.h"

enum { SLICE_VECTORS = SLICE_WORDS / I32_LANES };

#define VECTOR_AT(bits, slice, v) (((U32s *)(bits).slices[slice])[v])

/* All that one cast needs to know of the turns so far. */
typedef struct {
    Turns tiles;            /* digits 6 and up */
    const uint16_t *slices; /* digits 0 and 1: the offset of each slice's source */
    U8s forward, back;      /* digits 2 and 3: byte shuffles */
    Halves right, lower;    /* digit 5 */
} View;

ALWAYS_INLINE View view_of(const BitTiles *tiles) {
    const Turns turns = bit_tiles_held_turns(tiles);
    const uint32_t count = turns_count(turns, 5);
    return (View){turns_from_digit(turns, BIT_TILE_DIGITS),
                  square_of_digits(turns, 0)->slices,
                  *(const U8s *)square_of_digits(turns, 2)->bytes,
                  *(const U8s *)square_of_digits(turns_inverse(turns), 2)->bytes,
                  halves[count],
                  halves[(count + 3) % 4]};
}

ALWAYS_INLINE size_t source_tile(const View *view, uint32_t across, uint32_t row, uint32_t column) {
    const Spot from = turns_source(view->tiles, (Spot){row, column});
    return (size_t)from.row * across + from.column;
}

/* Sources jump about in memory, where the processor cannot guess the next. */
ALWAYS_INLINE void prefetch(const void *start, size_t bytes) {
    for (size_t offset = 0; offset < bytes; offset += CACHE_LINE) {
        __builtin_prefetch((const uint8_t *)start + offset);
    }
}

ALWAYS_INLINE void turn_tile(const View *view, const Bits *from, Bits *to) {
#pragma GCC unroll 16
    for (size_t s = 0; s < SLICES; s++) {
        for (size_t v = 0; v < SLICE_VECTORS; v++) {
            VECTOR_AT(*to, s, v) = (U32s)u8_shuffle_by_16(
                (U8s)VECTOR_FROM(from, view->slices[s] + v * VECTOR_BYTES), view->forward);
        }
    }
}

static void turn(void *context, Part part) {
    const BitTiles *tiles = context;
    const uint32_t across = tiles->across;
    const View view = view_of(tiles);
    const Range rows = part_range(part, across);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        for (uint32_t column = 0; column < across; column++) {
            prefetch(&tiles->has_ice[source_tile(&view, across, row, (column + 4) & (across - 1))],
                     sizeof(Bits));
            turn_tile(&view, &tiles->has_ice[source_tile(&view, across, row, column)],
                      &tiles->turned[(size_t)row * across + column]);
        }
    }
}

/* A turned tile and the four that touch it, which are not read if it is `alone`. */
typedef struct {
    const Bits *here, *above, *below, *left, *right;
    bool alone;
} Surroundings;

/* Each of the next four functions gives, for every cell in a vector, whether one of its neighbours
 * has ice. Going left, for example, takes 1 from the column x5..x0, and there are five cases:
 *
 *     x1 x0 are not 0     the same bit of the slice before
 *     x3 x2 are not 0     the byte before, in the slice with x1 x0 = 3         << 8
 *     x4 is 1             the last byte of the word, with x4 = 0              >> 23
 *     x5 is 1             the last byte, with x4 = 1, in the left half        >> 25 - step
 *     the column is 0     likewise, but in the right half of the next tile    >> 25 + step
 *
 * where `step` leads from a bit of the left half to its partner in the right half. */

ALWAYS_INLINE U32s left_of(Surroundings around, Halves right, size_t s, size_t v) {
    if (s % 4 > 0) {
        return VECTOR_AT(*around.here, s - 1, v);
    }
    const uint32_t step = right.up - right.down;
    const U32s bits = VECTOR_AT(*around.here, s + 3, v);
    U32s moved =
        bits << 8 | (bits >> 23 & ODD_BITS) | (bits >> (25 - step) & (right.far & EVEN_BITS));
    if (!around.alone) {
        moved |= VECTOR_AT(*around.left, s + 3, v) >> (25 + step) & (~right.far & EVEN_BITS);
    }
    return moved;
}

ALWAYS_INLINE U32s right_of(Surroundings around, Halves right, size_t s, size_t v) {
    if (s % 4 < 3) {
        return VECTOR_AT(*around.here, s + 1, v);
    }
    const uint32_t step = right.up - right.down;
    const uint32_t even = (uint32_t)EVEN_BITS << 24;
    const uint32_t odd = (uint32_t)ODD_BITS << 24;
    const U32s bits = VECTOR_AT(*around.here, s - 3, v);
    U32s moved = bits >> 8 | (bits << 23 & even) | (bits << (25 - step) & (~right.far & odd));
    if (!around.alone) {
        moved |= VECTOR_AT(*around.right, s - 3, v) << (25 + step) & (right.far & odd);
    }
    return moved;
}

ALWAYS_INLINE U32s upper_to_lower(U32s bits, Halves lower) {
    return bits << lower.up >> lower.down & lower.far;
}

ALWAYS_INLINE U32s lower_to_upper(U32s bits, Halves lower) {
    return (bits & lower.far) << lower.down >> lower.up;
}

/* Rows are simpler, because y4 y3 y2 all count words. */
ALWAYS_INLINE U32s above(Surroundings around, Halves lower, size_t s, size_t v) {
    if (s >= 4) {
        return VECTOR_AT(*around.here, s - 4, v);
    }
    U32s before = VECTOR_AT(*around.here, s + 12, (v + SLICE_VECTORS - 1) % SLICE_VECTORS);
    if (v == 0) {
        before = upper_to_lower(before, lower);
    }
    if (v == 0 && !around.alone) {
        before |= lower_to_upper(VECTOR_AT(*around.above, s + 12, SLICE_VECTORS - 1), lower);
    }
    return u32_from_last(before, VECTOR_AT(*around.here, s + 12, v));
}

ALWAYS_INLINE U32s below(Surroundings around, Halves lower, size_t s, size_t v) {
    if (s < 12) {
        return VECTOR_AT(*around.here, s + 4, v);
    }
    U32s after = VECTOR_AT(*around.here, s - 12, (v + 1) % SLICE_VECTORS);
    if (v == SLICE_VECTORS - 1) {
        after = lower_to_upper(after, lower);
    }
    if (v == SLICE_VECTORS - 1 && !around.alone) {
        after |= upper_to_lower(VECTOR_AT(*around.below, s - 12, 0), lower);
    }
    return u32_from_second(VECTOR_AT(*around.here, s - 12, v), after);
}

/* `next` is the tile to prefetch. Returns false if the tile is known to be bare. */
ALWAYS_INLINE bool melt_tile(const BitTiles *tiles, const View *view, Surroundings around,
                             size_t index, size_t next) {
    LowIce *low = &tiles->low[index];
    Bits *has_ice = &tiles->has_ice[index];
    const uint8_t *next_low = (const uint8_t *)&tiles->low[next];
    const uint8_t *next_has_ice = (const uint8_t *)&tiles->has_ice[next];
#pragma GCC unroll 16
    for (size_t s = 0; s < SLICES; s++) {
        if (!around.alone && s % 2 == 0) {
            prefetch(next_low + s * sizeof(LowIce) / SLICES, 2 * sizeof(LowIce) / SLICES);
            prefetch(next_has_ice + s * sizeof(Bits) / SLICES, 2 * sizeof(Bits) / SLICES);
        }
        for (size_t v = 0; v < SLICE_VECTORS; v++) {
            const U64s melts = melting(
                (U64s)VECTOR_AT(*around.here, s, v), (U64s)above(around, view->lower, s, v),
                (U64s)below(around, view->lower, s, v), (U64s)left_of(around, view->right, s, v),
                (U64s)right_of(around, view->right, s, v));
            const U32s turned_back = (U32s)u8_shuffle_by_16((U8s)melts, view->back);
            melt_at_home(low, has_ice, view->slices[s] + v * VECTOR_BYTES, turned_back);
        }
    }
    return tiles->casts % BORROW_PERIOD != 0 || apply_borrows(low, &tiles->high[index], has_ice);
}

static void melt(void *context, Part part) {
    BitTiles *tiles = context;
    const uint32_t across = tiles->across;
    const View view = view_of(tiles);
    const Bits *outside = tiles->turned + (size_t)across * across;
    const Range rows = part_range(part, across);
    bool ice_left = false;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        for (uint32_t column = 0; column < across; column++) {
            const Bits *here = tiles->turned + (size_t)row * across + column;
            const Surroundings around = {here,
                                         row > 0 ? here - across : outside,
                                         row + 1 < across ? here + across : outside,
                                         column > 0 ? here - 1 : outside,
                                         column + 1 < across ? here + 1 : outside,
                                         false};
            ice_left |= melt_tile(tiles, &view, around, source_tile(&view, across, row, column),
                                  source_tile(&view, across, row, (column + 2) & (across - 1)));
        }
    }
    tiles->part_is_bare[part.index] = !ice_left;
}

/* Up to the judge's limits a cast is a few hundred instructions, so even two calls would show. */
static void cast_alone(BitTiles *shared, uint32_t last) {
    BitTiles tiles = *shared; /* a private copy is not read again after every vector store */
    const uint8_t *levels = tiles.instance->levels;
    bool ice_left = !tiles.part_is_bare[0];
    while (ice_left && tiles.casts < last) {
        tiles.turns = turns_after_cast(tiles.turns, levels[tiles.casts++]);
        const View view = view_of(&tiles);
        _Alignas(CACHE_LINE) Bits turned;
        turn_tile(&view, tiles.has_ice, &turned);
        ice_left = melt_tile(&tiles, &view, (Surroundings){.here = &turned, .alone = true}, 0, 0);
    }
    tiles.part_is_bare[0] = !ice_left;
    *shared = tiles;
}

const BitTilesKernel ISA_NAME(bit_tiles_kernel) = {turn, melt, cast_alone};
