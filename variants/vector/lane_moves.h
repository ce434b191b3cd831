/* Moves 16-bit lanes about an array of up to 128 of them. For *_kernel.c files.
 *
 * With AVX-512 each move is vpermt2w, which picks lanes from two registers, so the array need
 * never be in memory. Elsewhere a stretch of lanes is a load, and only a Permutation is shuffled.
 *
 * `vectors` counts those of an array. It must be a constant, so that the loops unroll. The portable
 * code is the plainest, and says what each function does. */
#pragma once

#include "variants/vector/vector.h"

enum {
    ARRAY_VECTORS = 128 / U16_LANES, /* the room that each array must have */
    MARGIN_VECTORS = 32 / U16_LANES, /* and on either side of it, if stretches are taken */
};

ALWAYS_INLINE U16s u16_lane_numbers(void) {
    static const uint16_t numbers[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                       11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                       22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return *(const U16s *)numbers;
}

#if VECTOR_BYTES < 64

/* The stretch that starts from 1 to 31 lanes after the start of `*at`, or before it. */
ALWAYS_INLINE U16s u16_after(const U16s *at, uint16_t lanes) {
    return *(const U16s *)((const uint16_t *)at + lanes);
}

ALWAYS_INLINE U16s u16_before(const U16s *at, uint16_t lanes) {
    return *(const U16s *)((const uint16_t *)at - lanes);
}

/* The lanes of an array from `first` upwards. Those outside the array may hold anything. */
ALWAYS_INLINE U16s u16_upwards(const U16s *array, ptrdiff_t first) {
    return *(const U16s *)((const uint16_t *)array + first);
}

/* Lane k of an array is its bytes 2k and 2k + 1. */
ALWAYS_INLINE U8s u16_byte_numbers(U16s lanes) {
    return (U8s)(lanes * 0x0202 + 0x0100);
}

#endif

#if VECTOR_BYTES == 16 && !defined(KERNEL_NEON)

/* As u16_upwards, but downwards. */
ALWAYS_INLINE U16s u16_downwards(const U16s *array, ptrdiff_t first) {
    const U32s pairs = (U32s)i32_reverse((I32s)u16_upwards(array, first + 1 - U16_LANES));
    return (U16s)(pairs << 16 | pairs >> 16);
}

/* The lanes of `low` and then `high`, from the second on, or from the last of `low` on. */
ALWAYS_INLINE U16s u16_from_second(U16s low, U16s high) {
    return (U16s)((U32s)low >> 16 | u32_from_second((U32s)low, (U32s)high) << 16);
}

ALWAYS_INLINE U16s u16_from_last(U16s low, U16s high) {
    return (U16s)(u32_from_last((U32s)low, (U32s)high) >> 16 | (U32s)high << 16);
}

/* Makes lane i of the array `to` a copy of lane sources[i] of the array `from`. */
typedef struct {
    uint16_t sources[ARRAY_VECTORS][U16_LANES];
} Permutation;

ALWAYS_INLINE void permutation_prepare(Permutation *permutation, const U16s *sources,
                                       size_t from_vectors, size_t to_vectors) {
    (void)from_vectors;
    memcpy(permutation->sources, sources, to_vectors * sizeof *sources);
}

ALWAYS_INLINE void permutation_apply(const Permutation *permutation, const U16s *from,
                                     size_t from_vectors, U16s *to, size_t to_vectors) {
    (void)from_vectors;
    const uint16_t *lanes = (const uint16_t *)from;
    for (size_t i = 0; i < to_vectors; i++) {
        const uint16_t *at = permutation->sources[i];
        to[i] = (U16s){lanes[at[0]], lanes[at[1]], lanes[at[2]], lanes[at[3]],
                       lanes[at[4]], lanes[at[5]], lanes[at[6]], lanes[at[7]]};
    }
}

#elif defined(KERNEL_NEON)

ALWAYS_INLINE U16s u16_downwards(const U16s *array, ptrdiff_t first) {
    const uint16x8_t halves = vrev64q_u16((uint16x8_t)u16_upwards(array, first + 1 - U16_LANES));
    return (U16s)vextq_u16(halves, halves, 4);
}

ALWAYS_INLINE U16s u16_from_second(U16s low, U16s high) {
    return (U16s)vextq_u16((uint16x8_t)low, (uint16x8_t)high, 1);
}

ALWAYS_INLINE U16s u16_from_last(U16s low, U16s high) {
    return (U16s)vextq_u16((uint16x8_t)low, (uint16x8_t)high, 7);
}

typedef struct {
    U8s bytes[ARRAY_VECTORS];
} Permutation;

ALWAYS_INLINE void permutation_prepare(Permutation *permutation, const U16s *sources,
                                       size_t from_vectors, size_t to_vectors) {
    (void)from_vectors;
    for (size_t i = 0; i < to_vectors; i++) {
        permutation->bytes[i] = u16_byte_numbers(sources[i]);
    }
}

/* A table reaches a block of 64 bytes, and gives 0 for a source outside it. */
ALWAYS_INLINE void permutation_apply(const Permutation *permutation, const U16s *from,
                                     size_t from_vectors, U16s *to, size_t to_vectors) {
    for (size_t i = 0; i < to_vectors; i++) {
        U8s found = {0};
        for (size_t first = 0; first < from_vectors; first += BLOCK_VECTORS) {
            const Shuffle shuffle = {permutation->bytes[i] - (uint8_t)(first * VECTOR_BYTES)};
            found |= shuffle_apply(&shuffle, from + first);
        }
        to[i] = (U16s)found;
    }
}

#elif VECTOR_BYTES == 32

ALWAYS_INLINE U16s u16_downwards(const U16s *array, ptrdiff_t first) {
    /* A shuffle stays within 16 bytes, so the loads exchange the halves. */
    const __m128i *end = (const __m128i *)((const uint16_t *)array + first + 1);
    const U8s halves = (U8s)_mm256_loadu2_m128i(end - 2, end - 1);
    return (U16s)u8_shuffle_by_16(halves, u16_byte_numbers(7 - u16_lane_numbers() % 8));
}

ALWAYS_INLINE U16s u16_from_second(U16s low, U16s high) {
    const __m256i middle = _mm256_permute2x128_si256((__m256i)low, (__m256i)high, 0x21);
    return (U16s)_mm256_alignr_epi8(middle, (__m256i)low, 2);
}

ALWAYS_INLINE U16s u16_from_last(U16s low, U16s high) {
    const __m256i middle = _mm256_permute2x128_si256((__m256i)low, (__m256i)high, 0x21);
    return (U16s)_mm256_alignr_epi8((__m256i)high, middle, 14);
}

/* A byte shuffle reaches only 16 bytes, so each such piece of the array is looked up in turn. */
typedef struct {
    U8s in_piece[2 * ARRAY_VECTORS][ARRAY_VECTORS];
} Permutation;

ALWAYS_INLINE void permutation_prepare(Permutation *permutation, const U16s *sources,
                                       size_t from_vectors, size_t to_vectors) {
    U8s piece_start = {0};
#pragma GCC unroll 1
    for (size_t piece = 0; piece < 2 * from_vectors; piece++, piece_start += 16) {
#pragma GCC unroll 8
        for (size_t i = 0; i < to_vectors; i++) {
            /* Only sources in this piece stay below 128. The others give 0. */
            const U8s in_piece = u16_byte_numbers(sources[i]) - piece_start;
            permutation->in_piece[piece][i] =
                (U8s)_mm256_adds_epu8((__m256i)in_piece, _mm256_set1_epi8(0x70));
        }
    }
}

/* If the outer loop is unrolled, gcc does every shuffle first and spills the results. */
ALWAYS_INLINE void permutation_apply(const Permutation *permutation, const U16s *from,
                                     size_t from_vectors, U16s *to, size_t to_vectors) {
    U8s found[ARRAY_VECTORS] = {0};
#pragma GCC unroll 1
    for (size_t piece = 0; piece < 2 * from_vectors; piece++) {
        const uint8_t *bytes = (const uint8_t *)from + 16 * piece;
#pragma GCC unroll 8
        for (size_t i = 0; i < to_vectors; i++) {
            found[i] |= u8_look_up(bytes, permutation->in_piece[piece][i]);
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < to_vectors; i++) {
        to[i] = (U16s)found[i];
    }
}

#else

/* Bit 5 of a source chooses the register, and the bits above it are ignored. */
ALWAYS_INLINE U16s u16_from_pair(U16s low, U16s high, U16s sources) {
    return (U16s)_mm512_permutex2var_epi16((__m512i)low, (__m512i)sources, (__m512i)high);
}

ALWAYS_INLINE U16s u16_from_array(const U16s *array, U16s sources) {
    const uint32_t in_second_pair =
        _mm512_test_epi16_mask((__m512i)sources, _mm512_set1_epi16(2 * U16_LANES));
    return (U16s)_mm512_mask_blend_epi16(in_second_pair,
                                         (__m512i)u16_from_pair(array[0], array[1], sources),
                                         (__m512i)u16_from_pair(array[2], array[3], sources));
}

ALWAYS_INLINE U16s u16_after(const U16s *at, uint16_t lanes) {
    return u16_from_pair(at[0], at[1], u16_lane_numbers() + lanes);
}

ALWAYS_INLINE U16s u16_before(const U16s *at, uint16_t lanes) {
    return u16_from_pair(at[-1], at[0], u16_lane_numbers() + U16_LANES - lanes);
}

ALWAYS_INLINE U16s u16_upwards(const U16s *array, ptrdiff_t first) {
    return u16_from_array(array, (uint16_t)first + u16_lane_numbers());
}

ALWAYS_INLINE U16s u16_downwards(const U16s *array, ptrdiff_t first) {
    return u16_from_array(array, (uint16_t)first - u16_lane_numbers());
}

ALWAYS_INLINE U16s u16_from_second(U16s low, U16s high) {
    return u16_from_pair(low, high, u16_lane_numbers() + 1);
}

ALWAYS_INLINE U16s u16_from_last(U16s low, U16s high) {
    return u16_from_pair(low, high, u16_lane_numbers() + U16_LANES - 1);
}

typedef struct {
    U16s sources[ARRAY_VECTORS];
} Permutation;

ALWAYS_INLINE void permutation_prepare(Permutation *permutation, const U16s *sources,
                                       size_t from_vectors, size_t to_vectors) {
    (void)from_vectors;
    memcpy(permutation->sources, sources, to_vectors * sizeof *sources);
}

ALWAYS_INLINE void permutation_apply(const Permutation *permutation, const U16s *from,
                                     size_t from_vectors, U16s *to, size_t to_vectors) {
    (void)from_vectors;
#pragma GCC unroll 4
    for (size_t i = 0; i < to_vectors; i++) {
        to[i] = u16_from_array(from, permutation->sources[i]);
    }
}

#endif
