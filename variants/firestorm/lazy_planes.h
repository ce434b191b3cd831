/* Reading and lowering the amounts of a LazyIce. lazy_kernel.c has the idea. For *_kernel.c files.
 */
#pragma once

#include "variants/firestorm/bit_logic.h"
#include "variants/firestorm/subtract.h"

/* Where either step from `a` to `b` to `c` turns a 0 into a 1. */
#define RISES(a, b, c) ((~(a) & (b)) | (~(b) & (c)))

/* How many planes pass their borrows on in the cast with this number, counted from 1. */
ALWAYS_INLINE size_t planes_passing(uint32_t cast) {
    return lowest_bit(cast | BORROW_PERIOD);
}

/* The two planes that say which cells have ice. */
typedef struct {
    const Bits *ones, *more;
} Presence;

ALWAYS_INLINE Presence presence_after(const LazyIce *ice, uint32_t casts) {
    return (Presence){&ice->low[0].copies[lazy_copy(casts, 0)], &ice->low[0].any_above};
}

/* One vector, `at` bytes into each plane. */
ALWAYS_INLINE U32s cells_with_ice(Presence planes, size_t at) {
    return VECTOR_FROM(planes.ones, at) | VECTOR_FROM(planes.more, at);
}

/* Takes 1 from the cells in `melts`, which are one vector, `at` bytes into each plane, and returns
 * those that still have ice. `passing` is from planes_passing, and a constant, so that no loop or
 * test is left of this function. */
ALWAYS_INLINE U32s lower_lazily(LazyIce *ice, HighIce *high, size_t at, U32s melts,
                                size_t passing) {
    U32s borrow = melts;
    U32s digits[LOW_PLANES];
#pragma GCC unroll 3
    for (size_t plane = 0; plane < passing; plane++) {
        const U32s first = VECTOR_FROM(&ice->low[plane].copies[0], at);
        const U32s second = VECTOR_FROM(&ice->low[plane].copies[1], at);
        digits[plane] = VECTOR_FROM(&ice->low[plane].copies[0], at) = second ^ borrow;
        borrow = BITWISE(RISES, first, second, digits[plane]);
    }
    U32s any = {0};
    if (passing < LOW_PLANES) {
        any = VECTOR_FROM(&ice->low[passing].copies[0], at) ^ borrow;
        VECTOR_FROM(&ice->low[passing].copies[1], at) = any;
        any |= VECTOR_FROM(&ice->low[passing].any_above, at);
    } else {
        subtract((uint8_t *)high + at, HIGH_PLANES, borrow, &any);
    }
#pragma GCC unroll 3
    for (size_t plane = passing; plane-- > 0;) {
        VECTOR_FROM(&ice->low[plane].any_above, at) = any;
        any |= digits[plane];
    }
    return any;
}

/* False if the tile is known to be bare. Only every eighth cast looks. */
ALWAYS_INLINE bool may_have_ice(const LazyIce *ice, uint32_t casts) {
    if (casts % BORROW_PERIOD != 0) {
        return true;
    }
    const Presence planes = presence_after(ice, casts);
    U32s any = {0};
    for (size_t at = 0; at < sizeof(Bits); at += VECTOR_BYTES) {
        any |= cells_with_ice(planes, at);
    }
    return u16_any((U16s)any);
}

/* Calls `function` with these arguments and then planes_passing as a constant. */
#define WITH_PLANES_PASSING(cast, function, ...)                                                   \
    switch (planes_passing(cast)) {                                                                \
    case 0:                                                                                        \
        function(__VA_ARGS__, 0);                                                                  \
        break;                                                                                     \
    case 1:                                                                                        \
        function(__VA_ARGS__, 1);                                                                  \
        break;                                                                                     \
    case 2:                                                                                        \
        function(__VA_ARGS__, 2);                                                                  \
        break;                                                                                     \
    default:                                                                                       \
        function(__VA_ARGS__, LOW_PLANES);                                                         \
    }
