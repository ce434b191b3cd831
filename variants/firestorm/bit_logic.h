/* What the vector kernels of firestorm share. */
#pragma once

#include "variants/firestorm/turns.h"
#include "variants/vector/vector.h"

/* A formula of three vectors, bit by bit. AVX-512 has one instruction for any, which takes the
 * formula's truth table; compilers often miss it. */
#if VECTOR_BYTES == 64
#define BITWISE(FORMULA, a, b, c)                                                                  \
    ((__typeof__((a) | (b)))_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c),    \
                                                      FORMULA(0xF0, 0xCC, 0xAA) & 0xFF))
#else
#define BITWISE(FORMULA, a, b, c) FORMULA(a, b, c)
#endif

#define TWO_OF(a, b, c) (((a) & (b)) | ((c) & ((a) | (b))))
#define ALL_OF(a, b, c) ((a) & (b) & (c))
#define FIRST_OR_BOTH(a, b, c) ((a) | ((b) & (c)))

/* The bits of `ice` with fewer than three of their four neighbours set. */
ALWAYS_INLINE U64s melting(U64s ice, U64s up, U64s down, U64s left, U64s right) {
    const U64s two_of_three = BITWISE(TWO_OF, up, down, left);
    const U64s all_three = BITWISE(ALL_OF, up, down, left);
    return ice & ~BITWISE(FIRST_OR_BOTH, all_three, two_of_three, right);
}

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

static const uint64_t byte_places[BLOCK_BYTES / 8] = {
    EIGHT_PLACES_FROM(0),  EIGHT_PLACES_FROM(8),  EIGHT_PLACES_FROM(16), EIGHT_PLACES_FROM(24),
    EIGHT_PLACES_FROM(32), EIGHT_PLACES_FROM(40), EIGHT_PLACES_FROM(48), EIGHT_PLACES_FROM(56)};
