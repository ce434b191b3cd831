/* What the two vector kernels of firestorm share. */
#pragma once

#include "variants/firestorm/turns.h"
#include "variants/vector/vector.h"

/* The bits of `ice` with fewer than three of their four neighbours set. Each step has at most
 * three inputs, which makes it one instruction with AVX-512. */
ALWAYS_INLINE U64s melting(U64s ice, U64s up, U64s down, U64s left, U64s right) {
    const U64s two_of_three = (up & down) | (left & (up | down));
    const U64s all_three = up & down & left;
    return ice & ~(all_three | (two_of_three & right));
}
