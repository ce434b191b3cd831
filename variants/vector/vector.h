/* Vectors of the widest register that the instruction set has, for *_kernel.c files.
 *
 * Arithmetic, shifts and comparisons are the compiler's vector operators; a comparison gives all
 * ones in the lanes where it holds. Each instruction set's header adds what those cannot say.
 * scalar.h is the plainest of them, and documents each function. */
#pragma once

#include <string.h>

#include "engine/common.h"

/* A kernel whose data come in 32 bytes defines this as 1 first. */
#ifndef NARROW_VECTORS
#define NARROW_VECTORS 0
#endif

#if defined(KERNEL_AVX512)
#define ISA_NAME(name) name##_avx512
#define VECTOR_BYTES (NARROW_VECTORS ? 32 : 64)
#elif defined(KERNEL_AVX2)
#define ISA_NAME(name) name##_avx2
#define VECTOR_BYTES 32
#elif defined(KERNEL_NEON)
#define ISA_NAME(name) name##_neon
#define VECTOR_BYTES 16
#else
#define ISA_NAME(name) name##_scalar
#define VECTOR_BYTES 16
#endif

/* Any address may be read or written as one of these. */
#define VECTOR __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias))
typedef uint8_t U8s VECTOR;
typedef uint16_t U16s VECTOR;
typedef int32_t I32s VECTOR;
typedef uint32_t U32s VECTOR;
typedef uint64_t U64s VECTOR;
typedef float F32s VECTOR;

enum {
    U16_LANES = VECTOR_BYTES / 2,
    I32_LANES = VECTOR_BYTES / 4,
    U64_LANES = VECTOR_BYTES / 8,
    BLOCK_BYTES = 64, /* the reach of a Shuffle */
    BLOCK_VECTORS = BLOCK_BYTES / VECTOR_BYTES,
};

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#if VECTOR_BYTES == 64
#include "variants/vector/avx512.h"
#elif VECTOR_BYTES == 32
#include "variants/vector/avx2.h"
#elif defined(KERNEL_NEON)
#include "variants/vector/neon.h"
#else
#include "variants/vector/scalar.h"
#endif

/* Takes `count` rows of one vector each, and lists their lanes column by column. With I32_LANES
 * rows, that transposes a square. `count` is a power of two up to that.
 *
 * Each pass is a perfect shuffle of all the lanes, which rotates the bits of a lane's index by one.
 * After log2(count) passes, the bits that named the row have moved from the top to the bottom. */
ALWAYS_INLINE void i32_transpose(I32s *rows, size_t count) {
#pragma GCC unroll 4
    for (size_t left = count; left > 1; left /= 2) {
        I32s shuffled[I32_LANES];
#pragma GCC unroll 8
        for (size_t i = 0; i < count / 2; i++) {
            i32_interleave(rows[i], rows[i + count / 2], shuffled + 2 * i);
        }
#pragma GCC unroll 16
        for (size_t i = 0; i < count; i++) {
            rows[i] = shuffled[i];
        }
    }
}

/* Bit i is set if byte i of the block is not zero. */
ALWAYS_INLINE uint64_t block_nonzero_bits(const uint8_t *block) {
    uint64_t zeros = 0;
    for (size_t i = 0; i < BLOCK_BYTES; i += VECTOR_BYTES) {
        zeros |= u8_top_bits((U8s)(*(const U8s *)(block + i) == 0)) << i;
    }
    return ~zeros;
}
