/* What the counts of a tile's digits mean for its bits, as tables. bit_tiles.h has the layout. */
#pragma once

#include "variants/arena.h"
#include "variants/firestorm/bit_tiles.h"

enum { SLICE_BYTES = sizeof(Bits) / SLICES };
enum { EVEN_BITS = 0x55, ODD_BITS = 0xAA }; /* of one byte: x4 is 0, and x4 is 1 */

/* For each count of two digits, where each of the 4 x 4 places that they name comes from. SOURCE
 * is turns_source, for the compiler to work out: `t` is `odd` + 4 * `half`, and `p` is 4 * row +
 * column, so multiplying by 5 puts the swapped bits in both. */
#define SWAPPED(t, p) (((p) >> 2 ^ (p)) & (t)&3)
#define SOURCE(t, p) ((p) ^ SWAPPED(t, p) * 5 ^ (((t) >> 2 ^ (t)) & 3) << 2 ^ (t) >> 2)
#define OFFSET(t, p) (SOURCE(t, p) * SLICE_BYTES)
#define FOUR(F, t, p) F(t, p), F(t, (p) + 1), F(t, (p) + 2), F(t, (p) + 3)
#define SIXTEEN(F, t) FOUR(F, t, 0), FOUR(F, t, 4), FOUR(F, t, 8), FOUR(F, t, 12)
#define SQUARE(t)                                                                                  \
    {                                                                                              \
        {SIXTEEN(SOURCE, t), SIXTEEN(SOURCE, t)}, {                                                \
            SIXTEEN(OFFSET, t)                                                                     \
        }                                                                                          \
    }
#define FOUR_SQUARES(t) SQUARE(t), SQUARE((t) + 1), SQUARE((t) + 2), SQUARE((t) + 3)

typedef struct {
    uint8_t bytes[32];       /* as a byte shuffle; twice, to fill the widest vector */
    uint16_t slices[SLICES]; /* as the offsets of slices, in bytes */
} Square;

static const _Alignas(CACHE_LINE) Square squares[16] = {FOUR_SQUARES(0), FOUR_SQUARES(4),
                                                        FOUR_SQUARES(8), FOUR_SQUARES(12)};

static inline const Square *square_of_digits(Turns turns, uint32_t first) {
    return &squares[(turns.odd >> first & 3) + 4 * (turns.half >> first & 3)];
}

/* A byte holds two bits from each quarter of the tile, and those are never turned. So which of
 * them are the tile's right half, or its lower half, depends on the count of digit 5. */
typedef struct {
    uint32_t far; /* the bits of that half, in every byte */
    /* From a bit of the other half to its partner in that half, shift up by one and down by the
     * other. One of the two is 0. */
    uint32_t up, down;
} Halves;

/* A quarter turn makes the lower half what the right half was, and the right half what the upper
 * was. So entry `count` is the right half, and the entry before it is the lower half. */
static const Halves halves[4] = {
    {0xCCCCCCCCU, 2, 0}, {0x0F0F0F0FU, 0, 4}, {0x33333333U, 0, 2}, {0xF0F0F0F0U, 4, 0}};
