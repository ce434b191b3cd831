/* Lowering the amounts of `still-ice`, which lie in bit planes. For *_kernel.c files. */
#pragma once

#include "variants/firestorm/bit_tiles.h"
#include "variants/vector/vector.h"

/* The vector that many bytes into some planes. The same cells of the next plane are one Bits on. */
#define VECTOR_FROM(planes, offset) (*(U32s *)((uint8_t *)(planes) + (offset)))

/* Subtracts 1 where `borrow` is set, in one vector of some planes, as on paper: flip the lowest
 * digit, and if that made it 1, borrow from the next. Returns what is still borrowed at the top,
 * and adds to `*any` where the result is not zero. */
ALWAYS_INLINE U32s subtract(uint8_t *first, size_t count, U32s borrow, U32s *any) {
    for (size_t plane = 0; plane < count; plane++) {
        const U32s digit = VECTOR_FROM(first, plane * sizeof(Bits)) ^ borrow;
        VECTOR_FROM(first, plane * sizeof(Bits)) = digit;
        borrow &= digit;
        *any |= digit;
    }
    return borrow;
}

/* Takes 1 from the cells in `melts`, which are one vector, `at` bytes into each plane. */
ALWAYS_INLINE void melt_at_home(LowIce *low, Bits *has_ice, size_t at, U32s melts) {
    uint8_t *cells = (uint8_t *)low + at;
    __asm__("" : "+r"(cells)); /* or the compiler works out each plane's address anew */
    U32s any = VECTOR_FROM(cells, offsetof(LowIce, any_high));
    VECTOR_FROM(cells, offsetof(LowIce, borrow)) |= subtract(cells, LOW_PLANES, melts, &any);
    VECTOR_FROM(has_ice, at) = any;
}

/* Takes the borrows out of `high`. Returns whether the tile has any ice. Inlined, it would take
 * registers from the cast. */
__attribute__((noinline)) static bool apply_borrows(LowIce *low, HighIce *high, Bits *has_ice) {
    U32s any_in_tile = {0};
    for (size_t at = 0; at < sizeof(Bits); at += VECTOR_BYTES) {
        U32s any = {0};
        subtract((uint8_t *)high + at, HIGH_PLANES, VECTOR_FROM(&low->borrow, at), &any);
        VECTOR_FROM(&low->borrow, at) = (U32s){0};
        VECTOR_FROM(&low->any_high, at) = any;
        for (size_t plane = 0; plane < LOW_PLANES; plane++) {
            any |= VECTOR_FROM(&low->low[plane], at);
        }
        VECTOR_FROM(has_ice, at) = any;
        any_in_tile |= any;
    }
    return u16_any((U16s)any_in_tile);
}
