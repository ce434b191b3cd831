/* NEON on 64-bit Arm. Include vector.h, not this; scalar.h says what each function does. */
#pragma once

#include <arm_neon.h>

#define BIT_OF_LANE ((uint8x16_t)vdupq_n_u64(0x8040201008040201U))

ALWAYS_INLINE bool u16_any(U16s a) {
    return vmaxvq_u32((uint32x4_t)a) != 0;
}

ALWAYS_INLINE uint64_t u16_zero_bits(U16s low, U16s high) {
    const uint8x16_t zeros = vuzp1q_u8((uint8x16_t)(low == 0), (uint8x16_t)(high == 0));
    const uint8x16_t bits = vandq_u8(zeros, BIT_OF_LANE);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

ALWAYS_INLINE U16s u16_min(U16s a, U16s b) {
    return (U16s)vminq_u16((uint16x8_t)a, (uint16x8_t)b);
}

ALWAYS_INLINE U16s u16_add_saturated(U16s a, U16s b) {
    return (U16s)vqaddq_u16((uint16x8_t)a, (uint16x8_t)b);
}

ALWAYS_INLINE U16s u16_max(U16s a, U16s b) {
    return (U16s)vmaxq_u16((uint16x8_t)a, (uint16x8_t)b);
}

ALWAYS_INLINE U16s u16_subtract_saturated(U16s a, U16s b) {
    return (U16s)vqsubq_u16((uint16x8_t)a, (uint16x8_t)b);
}

ALWAYS_INLINE uint16_t u16_least_lane(U16s a) {
    return vminvq_u16((uint16x8_t)a);
}

ALWAYS_INLINE U16s u16_multiply_high(U16s a, U16s b) {
    const uint32x4_t low = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
    const uint32x4_t high = vmull_high_u16((uint16x8_t)a, (uint16x8_t)b);
    return (U16s)vuzp2q_u16((uint16x8_t)low, (uint16x8_t)high);
}

ALWAYS_INLINE U16s u16_select(U16s mask, U16s yes, U16s no) {
    return (U16s)vbslq_u16((uint16x8_t)mask, (uint16x8_t)yes, (uint16x8_t)no);
}

ALWAYS_INLINE I32s i32_min(I32s a, I32s b) {
    return (I32s)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

ALWAYS_INLINE I32s i32_max(I32s a, I32s b) {
    return (I32s)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

ALWAYS_INLINE I32s i32_reverse(I32s a) {
    const int32x4_t swapped = vrev64q_s32((int32x4_t)a);
    return (I32s)vextq_s32(swapped, swapped, 2);
}

ALWAYS_INLINE void i32_interleave(I32s a, I32s b, I32s *out) {
    out[0] = (I32s)vzip1q_s32((int32x4_t)a, (int32x4_t)b);
    out[1] = (I32s)vzip2q_s32((int32x4_t)a, (int32x4_t)b);
}

ALWAYS_INLINE I32s i32_gather(const int32_t *items, const uint32_t *at) {
    return (I32s){items[at[0]], items[at[1]], items[at[2]], items[at[3]]};
}

ALWAYS_INLINE uint64_t u8_top_bits(U8s a) {
    const uint8x16_t bits = vandq_u8(vcltzq_s8((int8x16_t)a), BIT_OF_LANE);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

ALWAYS_INLINE U8s u8_from_bits(uint64_t bits) {
    const uint8x16_t copies =
        vcombine_u8(vdup_n_u8((uint8_t)bits), vdup_n_u8((uint8_t)(bits >> 8)));
    return (U8s)vtstq_u8(copies, BIT_OF_LANE);
}

ALWAYS_INLINE U8s u8_shuffle_by_16(U8s bytes, U8s indexes) {
    return (U8s)vqtbl1q_u8((uint8x16_t)bytes, (uint8x16_t)indexes);
}

ALWAYS_INLINE U32s u32_from_second(U32s low, U32s high) {
    return (U32s)vextq_u32((uint32x4_t)low, (uint32x4_t)high, 1);
}

ALWAYS_INLINE U32s u32_from_last(U32s low, U32s high) {
    return (U32s)vextq_u32((uint32x4_t)low, (uint32x4_t)high, 3);
}

typedef struct {
    U8s sources;
} Shuffle;

ALWAYS_INLINE Shuffle shuffle_prepare(U8s sources) {
    return (Shuffle){sources};
}

ALWAYS_INLINE U8s shuffle_apply(const Shuffle *shuffle, const void *block) {
    return (U8s)vqtbl4q_u8(vld1q_u8_x4((const uint8_t *)block), (uint8x16_t)shuffle->sources);
}
