/* The portable fallback, lane by lane. Include vector.h, not this. */
#pragma once

ALWAYS_INLINE bool u16_any(U16s a) {
    return (((U64s)a)[0] | ((U64s)a)[1]) != 0;
}

/* Bit i is set if lane i is 0, counting the lanes of `low` and then those of `high`. */
ALWAYS_INLINE uint64_t u16_zero_bits(U16s low, U16s high) {
    /* Lane i becomes bit i, in its own place; the product adds four lanes up in the top one. */
    const U16s bit_of_lane = {1, 2, 4, 8, 16, 32, 64, 128};
    const U64s bits =
        (U64s)(((U16s)(low == 0) & bit_of_lane) | ((U16s)(high == 0) & bit_of_lane << 8));
    return (bits[0] | bits[1]) * 0x0001000100010001U >> 48;
}

ALWAYS_INLINE U16s u16_min(U16s a, U16s b) {
    return b ^ ((a ^ b) & (U16s)(a < b));
}

ALWAYS_INLINE U16s u16_add_saturated(U16s a, U16s b) {
    return (a + b) | (U16s)(a + b < a);
}

ALWAYS_INLINE U16s u16_max(U16s a, U16s b) {
    return b ^ ((a ^ b) & (U16s)(a > b));
}

ALWAYS_INLINE U16s u16_subtract_saturated(U16s a, U16s b) {
    return (a - b) & (U16s)(a > b);
}

ALWAYS_INLINE uint16_t u16_least_lane(U16s a) {
    uint16_t least = UINT16_MAX;
    for (size_t i = 0; i < U16_LANES; i++) {
        least = a[i] < least ? a[i] : least;
    }
    return least;
}

/* The high half of each 32-bit product. */
ALWAYS_INLINE U16s u16_multiply_high(U16s a, U16s b) {
    for (size_t i = 0; i < U16_LANES; i++) {
        a[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
    }
    return a;
}

/* Each lane of `mask` is all ones, for that lane of `yes`, or 0, for that of `no`. */
ALWAYS_INLINE U16s u16_select(U16s mask, U16s yes, U16s no) {
    return (yes & mask) | (no & ~mask);
}

ALWAYS_INLINE I32s i32_min(I32s a, I32s b) {
    return b ^ ((a ^ b) & (a < b));
}

ALWAYS_INLINE I32s i32_max(I32s a, I32s b) {
    return b ^ ((a ^ b) & (a > b));
}

ALWAYS_INLINE I32s i32_reverse(I32s a) {
    return (I32s){a[3], a[2], a[1], a[0]};
}

/* The lanes of `a` and `b` in turn, a0 b0 a1 b1 and so on, as two vectors. */
ALWAYS_INLINE void i32_interleave(I32s a, I32s b, I32s *out) {
    out[0] = (I32s){a[0], b[0], a[1], b[1]};
    out[1] = (I32s){a[2], b[2], a[3], b[3]};
}

ALWAYS_INLINE I32s i32_gather(const int32_t *items, const uint32_t *at) {
    return (I32s){items[at[0]], items[at[1]], items[at[2]], items[at[3]]};
}

/* Bit i is the top bit of lane i. */
ALWAYS_INLINE uint64_t u8_top_bits(U8s a) {
    const U64s tops = (U64s)(a >> 7);
    return tops[0] * 0x0102040810204080U >> 56 | tops[1] * 0x0102040810204080U >> 56 << 8;
}

/* Lane i is 255 if bit i is set, else 0. */
ALWAYS_INLINE U8s u8_from_bits(uint64_t bits) {
    const U64s copies = {(bits & 255) * 0x0101010101010101U,
                         (bits >> 8 & 255) * 0x0101010101010101U};
    return (U8s)((U8s)(copies & 0x8040201008040201U) != 0);
}

/* Looks each lane up in a table of bytes. */
ALWAYS_INLINE U8s u8_look_up(const uint8_t *table, U8s indexes) {
    uint8_t found[VECTOR_BYTES];
    for (size_t i = 0; i < VECTOR_BYTES; i++) {
        found[i] = table[indexes[i]];
    }
    return *(const U8s *)found;
}

/* Each lane, which is below 16, picks a byte from its own 16 bytes of `bytes`. */
ALWAYS_INLINE U8s u8_shuffle_by_16(U8s bytes, U8s indexes) {
    return u8_look_up((const uint8_t *)&bytes, indexes);
}

/* The lanes of `low` and then `high`, from the second on, or from the last of `low` on. */
ALWAYS_INLINE U32s u32_from_second(U32s low, U32s high) {
    return (U32s){low[1], low[2], low[3], high[0]};
}

ALWAYS_INLINE U32s u32_from_last(U32s low, U32s high) {
    return (U32s){low[3], high[0], high[1], high[2]};
}

/* Picks a vector of bytes from anywhere in a block. */
typedef struct {
    U8s sources;
} Shuffle;

ALWAYS_INLINE Shuffle shuffle_prepare(U8s sources) {
    return (Shuffle){sources};
}

ALWAYS_INLINE U8s shuffle_apply(const Shuffle *shuffle, const void *block) {
    return u8_look_up(block, shuffle->sources);
}
