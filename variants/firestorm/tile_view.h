/* A tile as the turns so far leave it: where its bits come from, and where their neighbours are.
 * bit_tiles.h has the layout. For *_kernel.c files with NARROW_VECTORS. */
#pragma once

#include "variants/arena.h"
#include "variants/firestorm/turn_tables.h"
#include "variants/vector/vector.h"

enum { SLICE_VECTORS = SLICE_WORDS / I32_LANES };

#define VECTOR_AT(bits, slice, v) (((U32s *)(bits).slices[slice])[v])

/* All that one cast needs to know of the turns so far. */
typedef struct {
    Turns tiles;          /* digits 6 and up */
    const Square *slices; /* digits 0 and 1 */
    U8s forward, back;    /* digits 2 and 3: byte shuffles */
    const Halves *half;   /* digit 5 */
} View;

/* Takes bit_tiles_held_turns. */
ALWAYS_INLINE View view_of(Turns turns) {
    const Square *bytes = square_of_digits(turns, 2);
    return (View){turns_from_digit(turns, BIT_TILE_DIGITS), square_of_digits(turns, 0),
                  *(const U8s *)bytes->forward, *(const U8s *)bytes->back,
                  &halves[turns_count(turns, 5)]};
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

/* A turned tile and the four that touch it, which are not read if it is `alone`. */
typedef struct {
    const Bits *here, *above, *below, *left, *right;
    bool alone;
} Surroundings;

/* `rows` are the first tiles of the turned rows above, here and below, or NULL past the board. */
ALWAYS_INLINE Surroundings surroundings(const BitTiles *tiles, const Bits *const rows[3],
                                        uint32_t column) {
    const Bits *outside = tiles->turned + (size_t)tiles->across * tiles->across;
    const Bits *here = rows[1] + column;
    return (Surroundings){here,
                          rows[0] != NULL ? rows[0] + column : outside,
                          rows[2] != NULL ? rows[2] + column : outside,
                          column > 0 ? here - 1 : outside,
                          column + 1 < tiles->across ? here + 1 : outside,
                          false};
}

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

ALWAYS_INLINE U32s left_of(Surroundings around, const Halves *half, size_t s, size_t v) {
    if (s % 4 > 0) {
        return VECTOR_AT(*around.here, s - 1, v);
    }
    const U32s bits = VECTOR_AT(*around.here, s + 3, v);
    U32s moved = bits << 8 | (bits >> 23 & ODD_BITS) | (bits >> half->within & half->cross_left);
    if (!around.alone) {
        moved |= VECTOR_AT(*around.left, s + 3, v) >> half->beyond & (~half->right & EVEN_BITS);
    }
    return moved;
}

ALWAYS_INLINE U32s right_of(Surroundings around, const Halves *half, size_t s, size_t v) {
    if (s % 4 < 3) {
        return VECTOR_AT(*around.here, s + 1, v);
    }
    const uint32_t even = (uint32_t)EVEN_BITS << 24;
    const uint32_t odd = (uint32_t)ODD_BITS << 24;
    const U32s bits = VECTOR_AT(*around.here, s - 3, v);
    U32s moved = bits >> 8 | (bits << 23 & even) | (bits << half->within & half->cross_right);
    if (!around.alone) {
        moved |= VECTOR_AT(*around.right, s - 3, v) << half->beyond & (half->right & odd);
    }
    return moved;
}

ALWAYS_INLINE U32s upper_to_lower(U32s bits, const Halves *half) {
    return bits << half->up >> half->down & half->lower;
}

ALWAYS_INLINE U32s lower_to_upper(U32s bits, const Halves *half) {
    return (bits & half->lower) << half->down >> half->up;
}

/* Rows are simpler, because y4 y3 y2 all count words. */
ALWAYS_INLINE U32s above(Surroundings around, const Halves *half, size_t s, size_t v) {
    if (s >= 4) {
        return VECTOR_AT(*around.here, s - 4, v);
    }
    U32s before = VECTOR_AT(*around.here, s + 12, (v + SLICE_VECTORS - 1) % SLICE_VECTORS);
    if (v == 0) {
        before = upper_to_lower(before, half);
    }
    if (v == 0 && !around.alone) {
        before |= lower_to_upper(VECTOR_AT(*around.above, s + 12, SLICE_VECTORS - 1), half);
    }
    return u32_from_last(before, VECTOR_AT(*around.here, s + 12, v));
}

ALWAYS_INLINE U32s below(Surroundings around, const Halves *half, size_t s, size_t v) {
    if (s < 12) {
        return VECTOR_AT(*around.here, s + 4, v);
    }
    U32s after = VECTOR_AT(*around.here, s - 12, (v + 1) % SLICE_VECTORS);
    if (v == SLICE_VECTORS - 1) {
        after = lower_to_upper(after, half);
    }
    if (v == SLICE_VECTORS - 1 && !around.alone) {
        after |= upper_to_lower(VECTOR_AT(*around.below, s - 12, 0), half);
    }
    return u32_from_second(VECTOR_AT(*around.here, s - 12, v), after);
}
