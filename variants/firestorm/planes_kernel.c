/* Bytes into the bit planes of `still-ice` and its kin, and sums and rows of bits out of them.
 * bit_tiles.h has the layout. Bits only change places here, so nothing can overflow. */
#define NARROW_VECTORS 1

#include "variants/firestorm/bit_tiles.h"
#include "variants/vector/vector.h"

enum {
    PLANES = LOW_PLANES + HIGH_PLANES,
    BITS_VECTORS = sizeof(Bits) / VECTOR_BYTES,
    COUNTED_VECTORS = 16
};

#define VECTORS_OF(bits) ((U64s *)(bits).slices)

/* Puts each cell's byte where its bit belongs, in the one of eight Bits that says which bit. */
ALWAYS_INLINE void deal_row(const uint8_t *ice, uint32_t row, Bits *dealt) {
    static const uint8_t by_slice[32] = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15,
                                         0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    uint32_t words[BIT_TILE_SIDE / 4];
    for (size_t v = 0; v < BIT_TILE_SIDE / VECTOR_BYTES; v++) {
        ((U8s *)words)[v] = u8_shuffle_by_16(((const U8s *)ice)[v], *(const U8s *)by_slice);
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        dealt[row / 32 * 4 + i / 4].slices[row % 4 * 4 + i % 4][row / 4 % SLICE_WORDS] = words[i];
    }
}

/* Bit p of byte b becomes bit b of byte p, across eight vectors. */
ALWAYS_INLINE void transpose_bits(U64s *planes) {
    static const uint64_t masks[3] = {0x5555555555555555U, 0x3333333333333333U,
                                      0x0F0F0F0F0F0F0F0FU};
#pragma GCC unroll 24
    for (size_t i = 0; i < 3 * PLANES; i++) {
        const size_t step = (size_t)1 << i / PLANES;
        const size_t p = i % PLANES;
        if ((p & step) == 0) {
            const U64s swapped = (planes[p] >> step ^ planes[p + step]) & masks[i / PLANES];
            planes[p] ^= swapped << step;
            planes[p + step] ^= swapped;
        }
    }
}

/* These two store one vector of the low planes. `any` is where `high` is not 0. */
ALWAYS_INLINE void store_low(LowIce *low, Bits *has_ice, size_t at, const U64s *planes, U64s any) {
    VECTORS_OF(low->any_high)[at] = any;
    for (size_t p = 0; p < LOW_PLANES; p++) {
        any |= VECTORS_OF(low->low[p])[at] = planes[p];
    }
    VECTORS_OF(*has_ice)[at] = any;
}

ALWAYS_INLINE void store_lazy(LazyIce *lazy, size_t at, const U64s *planes, U64s any) {
    for (size_t p = LOW_PLANES; p-- > 0;) {
        VECTORS_OF(lazy->low[p].any_above)[at] = any;
        any |= VECTORS_OF(lazy->low[p].copies[0])[at] = planes[p];
    }
}

static void store_planes(BitTiles tiles, size_t index, const Bits *dealt) {
    for (size_t at = 0; at < BITS_VECTORS; at++) {
        U64s planes[PLANES];
        for (size_t p = 0; p < PLANES; p++) {
            planes[p] = VECTORS_OF(dealt[p])[at];
        }
        transpose_bits(planes);
        U64s any_high = {0};
        for (size_t p = 0; p < HIGH_PLANES; p++) {
            any_high |= VECTORS_OF(tiles.high[index].high[p])[at] = planes[LOW_PLANES + p];
        }
        if (tiles.lazy != NULL) {
            store_lazy(&tiles.lazy[index], at, planes, any_high);
        } else {
            store_low(&tiles.low[index], &tiles.has_ice[index], at, planes, any_high);
        }
    }
}

static void load(void *context, Part part) {
    const BitTiles *tiles = context;
    const size_t side = firestorm_side(&tiles->instance->base);
    const Range indexes = part_range(part, tiles->across * tiles->across);
    uint8_t padded[BIT_TILE_SIDE] = {0};
    Bits dealt[PLANES] = {{{{0}}}};
    for (size_t index = indexes.begin; index < indexes.end; index++) {
        const uint8_t *ice = tiles->instance->ice +
                             (index / tiles->across * side + index % tiles->across) * BIT_TILE_SIDE;
        for (uint32_t row = 0; row < min_size(side, BIT_TILE_SIDE); row++, ice += side) {
            /* A tile has more rows than the processor can follow by itself. */
            __builtin_prefetch(index % tiles->across + 2 < tiles->across ? ice + 2 * BIT_TILE_SIDE
                                                                         : ice);
            deal_row(side < BIT_TILE_SIDE ? memcpy(padded, ice, side) : ice, row, dealt);
        }
        store_planes(*tiles, index, dealt);
    }
}

/* Each nibble becomes the number of its set bits. */
ALWAYS_INLINE U64s count_in_nibbles(U64s bits) {
    const U64s pairs = bits - (bits >> 1 & 0x5555555555555555U);
    return (pairs & 0x3333333333333333U) + (pairs >> 2 & 0x3333333333333333U);
}

/* The set bits of COUNTED_VECTORS vectors, in each 16-bit lane: at most 256. `ahead` is the plane
 * to prefetch. */
ALWAYS_INLINE U16s count_cells(const Bits *bits, const Bits *ahead, size_t at) {
    const U64s *vectors = VECTORS_OF(*bits) + at;
    U64s bytes = {0};
    for (size_t i = 0; i < COUNTED_VECTORS; i += 2) {
        __builtin_prefetch(VECTORS_OF(*ahead) + at + i);
        const U64s nibbles = count_in_nibbles(vectors[i]) + count_in_nibbles(vectors[i + 1]);
        bytes += (nibbles & 0x0F0F0F0F0F0F0F0FU) + (nibbles >> 4 & 0x0F0F0F0F0F0F0F0FU);
    }
    return ((U16s)bytes & 255) + ((U16s)bytes >> 8);
}

/* These two sum the low planes, less their borrows. That may wrap below 0, until `high` is added.
 */
ALWAYS_INLINE U16s sum_low(const LowIce *low, const LowIce *ahead, size_t at) {
    U16s ice = {0};
    for (size_t p = 0; p < LOW_PLANES; p++) {
        ice += count_cells(&low->low[p], &ahead->low[p], at) << p;
    }
    return ice - (count_cells(&low->borrow, &ahead->borrow, at) << LOW_PLANES);
}

ALWAYS_INLINE U16s sum_lazy(const LazyIce *lazy, const LazyIce *ahead, size_t at, uint32_t casts) {
    U16s ice = {0};
    for (size_t p = 0; p < LOW_PLANES; p++) {
        ice += count_cells(&lazy->low[p].copies[0], &ahead->low[p].copies[0], at) << p;
        if (lazy_copy(casts, p) == 1) {
            /* Wherever the copies differ, 1 has been subtracted since the first. */
            Bits lowered;
            for (size_t i = at; i < at + COUNTED_VECTORS; i++) {
                VECTORS_OF(lowered)
                [i] = VECTORS_OF(lazy->low[p].copies[0])[i] ^ VECTORS_OF(lazy->low[p].copies[1])[i];
            }
            ice -= count_cells(&lowered, &ahead->low[p].copies[1], at) << p;
        }
    }
    return ice;
}

/* A lane sums the ice of 256 cells, which is at most 65,280. */
static uint64_t total_ice(const BitTiles *tiles) {
    const size_t count = (size_t)tiles->across * tiles->across;
    uint64_t total = 0;
    for (size_t index = 0; index < count; index++) {
        const size_t ahead = min_size(index + 2, count - 1);
        const HighIce *high = tiles->high;
        for (size_t at = 0; at < BITS_VECTORS; at += COUNTED_VECTORS) {
            U16s ice = tiles->lazy != NULL
                           ? sum_lazy(&tiles->lazy[index], &tiles->lazy[ahead], at, tiles->casts)
                           : sum_low(&tiles->low[index], &tiles->low[ahead], at);
            for (size_t p = 0; p < HIGH_PLANES; p++) {
                ice += count_cells(&high[index].high[p], &high[ahead].high[p], at)
                       << (LOW_PLANES + p);
            }
            for (size_t lane = 0; lane < U16_LANES; lane++) {
                total += ice[lane];
            }
        }
    }
    return total;
}

/* Exchanges two bits of every bit's position in each lane. */
ALWAYS_INLINE U64s swap_position_bits(U64s words, uint32_t low, uint32_t high) {
    static const uint64_t has_bit[6] = {0xAAAAAAAAAAAAAAAAU, 0xCCCCCCCCCCCCCCCCU,
                                        0xF0F0F0F0F0F0F0F0U, 0xFF00FF00FF00FF00U,
                                        0xFFFF0000FFFF0000U, 0xFFFFFFFF00000000U};
    const uint32_t distance = (1U << high) - (1U << low);
    const U64s swapped = (words >> distance ^ words) & (has_bit[low] & ~has_bit[high]);
    return words ^ swapped ^ swapped << distance;
}

/* The turn that the casts leave out: digit 5, which is bits 2 (y5) and 1 (x5) of a position. */
ALWAYS_INLINE U64s turn_quarters(U64s words, Turns quarters) {
    const Spot flips = turns_flips(quarters);
    if (flips.row & 1) {
        words = (words & 0x0F0F0F0F0F0F0F0FU) << 4 | (words >> 4 & 0x0F0F0F0F0F0F0F0FU);
    }
    if (flips.column & 1) {
        words = (words & 0x3333333333333333U) << 2 | (words >> 2 & 0x3333333333333333U);
    }
    return quarters.odd & 1 ? swap_position_bits(words, 1, 2) : words;
}

/* Four slices hold 16 rows between them. Afterwards slice y1 y0 y5 y2 holds rows y4 y3 whole. */
ALWAYS_INLINE void join_slices(U64s *slices, Turns quarters) {
    enum { STEP = BITS_VECTORS / SLICES };
    U64s parts[4];
    for (size_t x = 0; x < 4; x++) {
        parts[x] = turn_quarters(slices[x * STEP], quarters);
    }
#pragma GCC unroll 4
    for (uint32_t which = 0; which < 4; which++) {
        U64s rows = {0}; /* a cell's position in a lane, from the top bit: x1 x3 x2 x0 x5 x4 */
        for (uint32_t x = 0; x < 4; x++) {
            rows |= (parts[x] >> (which % 2 * 32 + which / 2 * 4) & 0x0F0F0F0F)
                    << (x / 2 * 32 + x % 2 * 4);
        }
        rows = swap_position_bits(swap_position_bits(rows, 1, 5), 0, 2);
        slices[which * STEP] = swap_position_bits(swap_position_bits(rows, 2, 3), 3, 4);
    }
}

static void join_tiles(const BitTiles *tiles, Bits *first) {
    const Turns quarters = turns_from_digit(bit_tiles_held_turns(tiles), 5);
    for (Bits *tile = first; tile < first + tiles->across; tile++) {
        for (size_t s = 0; s < SLICES; s += 4) {
            for (size_t v = 0; v < BITS_VECTORS / SLICES; v++) {
                join_slices((U64s *)tile->slices[s] + v, quarters);
            }
        }
    }
}

/* Rows are read in order, so a row of tiles is rearranged when its first row is asked for. */
static void read_row(const void *context, uint32_t row, uint64_t *bits) {
    const BitTiles *tiles = context;
    const size_t across = tiles->across;
    Bits *first = tiles->turned + row / BIT_TILE_SIDE * across;
    if (row % BIT_TILE_SIDE == 0) {
        join_tiles(tiles, first);
    }
    const size_t slice = row % 4 * 4 + row / 32 % 2 * 2 + row / 4 % 2;
    for (size_t column = 0; column < across; column++) {
        memcpy(&bits[column], &first[column].slices[slice][row / 8 % 4 * 2], sizeof *bits);
    }
}

const PlanesKernel ISA_NAME(planes_kernel) = {load, total_ice, read_row};
