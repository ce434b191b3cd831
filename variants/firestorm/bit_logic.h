/* What the two vector kernels of firestorm share. */
#pragma once

#include "variants/firestorm/turns.h"
#include "variants/vector/vector.h"

#define EACH_BYTE 0x0101010101010101U
#define EIGHT_PLACES_FROM(first) (0x0706050403020100U + EACH_BYTE * (first))

/* turns_source for a byte's place in a square of 2^digits x 2^digits bytes, in every lane. */
ALWAYS_INLINE U8s sources_in_square(U64s places, Turns turns, uint32_t digits) {
    const uint32_t mask = (1U << digits) - 1;
    const Spot flips = turns_flips(turns);
    const U64s swapped = (places >> digits ^ places) & (turns.odd & mask) * EACH_BYTE;
    return (U8s)(places ^ swapped ^ swapped << digits ^
                 ((flips.row & mask) << digits | (flips.column & mask)) * EACH_BYTE);
}

/* The bits of `ice` with fewer than three of their four neighbours set. Each step has at most
 * three inputs, which makes it one instruction with AVX-512. */
ALWAYS_INLINE U64s melting(U64s ice, U64s up, U64s down, U64s left, U64s right) {
    const U64s two_of_three = (up & down) | (left & (up | down));
    const U64s all_three = up & down & left;
    return ice & ~(all_three | (two_of_three & right));
}
