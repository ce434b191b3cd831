/* What the counts of a tile's digits mean for its bits, as tables. bit_tiles.h has the layout. */
#pragma once

#include "variants/arena.h"
#include "variants/firestorm/bit_tiles.h"
#include "variants/vector/vector.h"

enum { SLICE_BYTES = sizeof(Bits) / SLICES };
enum { EVEN_BITS = 0x55, ODD_BITS = 0xAA }; /* of one byte: x4 is 0, and x4 is 1 */

/* For each count of two digits, where each of the 4 x 4 places that they name comes from. SOURCE
 * is turns_source, for the compiler to work out: `t` is `odd` + 4 * `half`, and `p` is 4 * row +
 * column, so multiplying by 5 puts the swapped bits in both. */
#define SWAPPED(t, p) (((p) >> 2 ^ (p)) & (t)&3)
#define SOURCE(t, p) ((p) ^ SWAPPED(t, p) * 5 ^ (((t) >> 2 ^ (t)) & 3) << 2 ^ (t) >> 2)
#define TARGET(t, p) SOURCE((t) ^ ((t)&3) << 2, p) /* the inverse */
#define FOUR(F, t, p, unit)                                                                        \
    F(t, p) * (unit), F(t, (p) + 1) * (unit), F(t, (p) + 2) * (unit), F(t, (p) + 3) * (unit)
#define SIXTEEN(F, t, unit)                                                                        \
    FOUR(F, t, 0, unit), FOUR(F, t, 4, unit), FOUR(F, t, 8, unit), FOUR(F, t, 12, unit)
#define SQUARE(t)                                                                                  \
    {                                                                                              \
        {SIXTEEN(SOURCE, t, 1), SIXTEEN(SOURCE, t, 1)},                                            \
            {SIXTEEN(TARGET, t, 1), SIXTEEN(TARGET, t, 1)}, {SIXTEEN(SOURCE, t, SLICE_BYTES)}, {   \
            SIXTEEN(TARGET, t, SLICE_BYTES)                                                        \
        }                                                                                          \
    }
#define FOUR_SQUARES(t) SQUARE(t), SQUARE((t) + 1), SQUARE((t) + 2), SQUARE((t) + 3)

typedef struct {
    uint8_t forward[32], back[32]; /* as byte shuffles; twice, to fill the widest vector */
    uint16_t sources[SLICES], targets[SLICES]; /* as the offsets of slices, in bytes */
} Square;

static const _Alignas(CACHE_LINE) Square squares[16] = {FOUR_SQUARES(0), FOUR_SQUARES(4),
                                                        FOUR_SQUARES(8), FOUR_SQUARES(12)};

static inline const Square *square_of_digits(Turns turns, uint32_t first) {
    return &squares[turns_two_counts(turns, first)];
}

/* The same number for every lane. AVX2 shifts fastest by a vector, and older x86 cannot. */
#if VECTOR_BYTES == 32
typedef U32s Uniform;
#define UNIFORM(n)                                                                                 \
    { n, n, n, n, n, n, n, n }
#else
typedef uint32_t Uniform;
#define UNIFORM(n) (n)
#endif

/* A byte holds two bits from each quarter of the tile, and those are never turned. So which of
 * them are the tile's right half, or its lower half, depends on the count of digit 5. */
typedef struct {
    Uniform lower;    /* the bits of the lower half, in every byte */
    Uniform up, down; /* from the upper half to the lower, shift up by one and down by the other */
    Uniform right;    /* the bits of the right half */
    /* The bits of a word that look for a neighbour in the tile's other half, to their left and to
     * their right. */
    Uniform cross_left, cross_right;
    Uniform within, beyond; /* 25 less and plus the step from the left half to the right half */
} Halves;

/* Takes the bits of the right half and the step into it, and then the first three fields. */
#define HALVES(right, step, lower, up, down)                                                       \
    {                                                                                              \
        UNIFORM(lower), UNIFORM(up), UNIFORM(down), UNIFORM(right), UNIFORM((right)&EVEN_BITS),    \
            UNIFORM(~(right) & (uint32_t)ODD_BITS << 24), UNIFORM(25 - (step)),                    \
            UNIFORM(25 + (step))                                                                   \
    }

/* A quarter turn makes the lower half what the right half was, and the right half what the upper
 * was. */
static const _Alignas(CACHE_LINE) Halves halves[4] = {
    HALVES(0xCCCCCCCCU, 2, 0xF0F0F0F0U, 4, 0), HALVES(0x0F0F0F0FU, -4, 0xCCCCCCCCU, 2, 0),
    HALVES(0x33333333U, -2, 0x0F0F0F0FU, 0, 4), HALVES(0xF0F0F0F0U, 4, 0x33333333U, 0, 2)};
