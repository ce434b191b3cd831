/* Lowering amounts that lie in bit planes. For *_kernel.c files. */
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
