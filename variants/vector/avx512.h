/* AVX-512 with VBMI. Include vector.h, not this; scalar.h says what each function does.
 * It lacks those that only kernels with NARROW_VECTORS need. */
#pragma once

#include <immintrin.h>

ALWAYS_INLINE bool u16_any(U16s a) {
    return _mm512_test_epi32_mask((__m512i)a, (__m512i)a) != 0;
}

ALWAYS_INLINE uint64_t u16_zero_bits(U16s low, U16s high) {
    return ~(_mm512_test_epi16_mask((__m512i)low, (__m512i)low) |
             (uint64_t)_mm512_test_epi16_mask((__m512i)high, (__m512i)high) << 32);
}

ALWAYS_INLINE U16s u16_min(U16s a, U16s b) {
    return (U16s)_mm512_min_epu16((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE U16s u16_add_saturated(U16s a, U16s b) {
    return (U16s)_mm512_adds_epu16((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE U16s u16_max(U16s a, U16s b) {
    return (U16s)_mm512_max_epu16((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE U16s u16_subtract_saturated(U16s a, U16s b) {
    return (U16s)_mm512_subs_epu16((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE uint16_t u16_least_lane(U16s a) {
    const __m256i half = _mm256_min_epu16(_mm512_castsi512_si256((__m512i)a),
                                          _mm512_extracti64x4_epi64((__m512i)a, 1));
    const __m128i quarter =
        _mm_min_epu16(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    return (uint16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(quarter));
}

ALWAYS_INLINE U16s u16_multiply_high(U16s a, U16s b) {
    return (U16s)_mm512_mulhi_epu16((__m512i)a, (__m512i)b);
}

/* The compiler makes one instruction of this. */
ALWAYS_INLINE U16s u16_select(U16s mask, U16s yes, U16s no) {
    return (yes & mask) | (no & ~mask);
}

ALWAYS_INLINE I32s i32_min(I32s a, I32s b) {
    return (I32s)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE I32s i32_max(I32s a, I32s b) {
    return (I32s)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE I32s i32_reverse(I32s a) {
    const I32s sources = {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
    return (I32s)_mm512_permutexvar_epi32((__m512i)sources, (__m512i)a);
}

ALWAYS_INLINE void i32_interleave(I32s a, I32s b, I32s *out) {
    const I32s sources = {0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
    out[0] = (I32s)_mm512_permutex2var_epi32((__m512i)a, (__m512i)sources, (__m512i)b);
    out[1] = (I32s)_mm512_permutex2var_epi32((__m512i)a, (__m512i)(sources + 8), (__m512i)b);
}

/* The gather instructions are slower than these loads on Zen 5. */
ALWAYS_INLINE I32s i32_gather(const int32_t *items, const uint32_t *at) {
    __m512i even = _mm512_set1_epi32(items[at[0]]);
    __m512i odd = _mm512_set1_epi32(items[at[1]]);
#pragma GCC unroll 8
    for (uint32_t lane = 2; lane < I32_LANES; lane += 2) {
        const uint16_t pair = (uint16_t)(3U << lane);
        even = _mm512_mask_set1_epi32(even, pair, items[at[lane]]);
        odd = _mm512_mask_set1_epi32(odd, pair, items[at[lane + 1]]);
    }
    return (I32s)_mm512_mask_blend_epi32(0xAAAA, even, odd);
}

ALWAYS_INLINE U32s u32_from_last(U32s low, U32s high) {
    return (U32s)_mm512_alignr_epi32((__m512i)high, (__m512i)low, I32_LANES - 1);
}

ALWAYS_INLINE uint64_t u8_top_bits(U8s a) {
    return _mm512_movepi8_mask((__m512i)a);
}

ALWAYS_INLINE U8s u8_from_bits(uint64_t bits) {
    return (U8s)_mm512_movm_epi8(bits);
}

typedef struct {
    U8s sources;
} Shuffle;

ALWAYS_INLINE Shuffle shuffle_prepare(U8s sources) {
    return (Shuffle){sources};
}

ALWAYS_INLINE U8s shuffle_apply(const Shuffle *shuffle, const void *block) {
    return (U8s)_mm512_permutexvar_epi8((__m512i)shuffle->sources, _mm512_loadu_si512(block));
}
