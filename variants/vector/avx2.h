/* AVX2. Include vector.h, not this; scalar.h says what each function does. */
#pragma once

#include <immintrin.h>

ALWAYS_INLINE bool u16_any(U16s a) {
    return !_mm256_testz_si256((__m256i)a, (__m256i)a);
}

ALWAYS_INLINE uint64_t u16_zero_bits(U16s low, U16s high) {
    /* Packing works within 128 bits, so it leaves the middle two quarters exchanged. */
    const __m256i packed = _mm256_packs_epi16((__m256i)(low == 0), (__m256i)(high == 0));
    return (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(packed, 0xD8));
}

ALWAYS_INLINE U16s u16_min(U16s a, U16s b) {
    return (U16s)_mm256_min_epu16((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE U16s u16_add_saturated(U16s a, U16s b) {
    return (U16s)_mm256_adds_epu16((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE U16s u16_max(U16s a, U16s b) {
    return (U16s)_mm256_max_epu16((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE U16s u16_subtract_saturated(U16s a, U16s b) {
    return (U16s)_mm256_subs_epu16((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE uint16_t u16_least_lane(U16s a) {
    const __m128i half =
        _mm_min_epu16(_mm256_castsi256_si128((__m256i)a), _mm256_extracti128_si256((__m256i)a, 1));
    return (uint16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(half));
}

ALWAYS_INLINE U16s u16_multiply_high(U16s a, U16s b) {
    return (U16s)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE U16s u16_select(U16s mask, U16s yes, U16s no) {
    return (U16s)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)mask);
}

ALWAYS_INLINE I32s i32_min(I32s a, I32s b) {
    return (I32s)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE I32s i32_max(I32s a, I32s b) {
    return (I32s)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE I32s i32_reverse(I32s a) {
    return (I32s)_mm256_permutevar8x32_epi32((__m256i)a, _mm256_set_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

ALWAYS_INLINE void i32_interleave(I32s a, I32s b, I32s *out) {
    const __m256i low = _mm256_unpacklo_epi32((__m256i)a, (__m256i)b);
    const __m256i high = _mm256_unpackhi_epi32((__m256i)a, (__m256i)b);
    out[0] = (I32s)_mm256_permute2x128_si256(low, high, 0x20);
    out[1] = (I32s)_mm256_permute2x128_si256(low, high, 0x31);
}

/* Plain loads: the gather instruction is slower than these on AMD's AVX2 processors. */
ALWAYS_INLINE I32s i32_gather(const int32_t *items, const uint32_t *at) {
    return (I32s){items[at[0]], items[at[1]], items[at[2]], items[at[3]],
                  items[at[4]], items[at[5]], items[at[6]], items[at[7]]};
}

ALWAYS_INLINE uint64_t u8_top_bits(U8s a) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)a);
}

ALWAYS_INLINE U8s u8_from_bits(uint64_t bits) {
    const U64s byte_of_lane = (U64s){0, 1, 2, 3} * 0x0101010101010101U;
    const U8s bit_of_lane = (U8s)((U64s){0} + 0x8040201008040201U);
    const __m256i copies = _mm256_set1_epi32((int32_t)(uint32_t)bits);
    const U8s spread = (U8s)_mm256_shuffle_epi8(copies, (__m256i)byte_of_lane);
    return (U8s)((spread & bit_of_lane) == bit_of_lane);
}

/* A lane whose top bit is set gives 0. */
ALWAYS_INLINE U8s u8_look_up(const uint8_t *table, U8s indexes) {
    const __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return (U8s)_mm256_shuffle_epi8(twice, (__m256i)indexes);
}

ALWAYS_INLINE U8s u8_shuffle_by_16(U8s bytes, U8s indexes) {
    return (U8s)_mm256_shuffle_epi8((__m256i)bytes, (__m256i)indexes);
}

#ifdef __AVX512VL__ /* a kernel with NARROW_VECTORS, where each of these is one instruction */
ALWAYS_INLINE U32s u32_from_second(U32s low, U32s high) {
    return (U32s)_mm256_alignr_epi32((__m256i)high, (__m256i)low, 1);
}

ALWAYS_INLINE U32s u32_from_last(U32s low, U32s high) {
    return (U32s)_mm256_alignr_epi32((__m256i)high, (__m256i)low, 7);
}
#else
ALWAYS_INLINE U32s u32_from_second(U32s low, U32s high) {
    const __m256i middle = _mm256_permute2x128_si256((__m256i)low, (__m256i)high, 0x21);
    return (U32s)_mm256_alignr_epi8(middle, (__m256i)low, 4);
}

ALWAYS_INLINE U32s u32_from_last(U32s low, U32s high) {
    const __m256i middle = _mm256_permute2x128_si256((__m256i)low, (__m256i)high, 0x21);
    return (U32s)_mm256_alignr_epi8((__m256i)high, middle, 12);
}
#endif

/* A byte shuffle reaches only 16 bytes, so each quarter of the block is looked up in turn. */
typedef struct {
    U8s in_quarter[4];
} Shuffle;

ALWAYS_INLINE Shuffle shuffle_prepare(U8s sources) {
    Shuffle shuffle;
    for (uint8_t quarter = 0; quarter < 4; quarter++) {
        /* Only sources in this quarter stay below 128. */
        shuffle.in_quarter[quarter] = (sources ^ (uint8_t)(16 * quarter)) + 0x70;
    }
    return shuffle;
}

ALWAYS_INLINE U8s shuffle_apply(const Shuffle *shuffle, const void *block) {
    U8s found = {0};
    for (size_t quarter = 0; quarter < 4; quarter++) {
        found |= u8_look_up((const uint8_t *)block + 16 * quarter, shuffle->in_quarter[quarter]);
    }
    return found;
}
