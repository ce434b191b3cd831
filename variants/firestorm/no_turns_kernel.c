/* The casts of `no-turns` on one tile: `lazy-planes` without its two turns. Read still_ice.c,
 * bit_tiles.h and lazy_kernel.c first.
 *
 * Idea. `still-ice` turns the bits, steps to a neighbour and turns the result back. Those three
 * moves add up to one, which depends only on the turns so far. So look that move up, and make it
 * at home.
 *
 * A slice holds one cell of each 4 x 4 block. A neighbour in the same block is the same bit of
 * another slice. For a neighbour in the next block, a whole slice takes a step:
 *
 *     1. each byte fetches the byte that is now beside it;
 *     2. a byte that had to wrap round to the far side also moves its bits, which stand for the
 *        higher digits. A bit whose neighbour is outside the board becomes 0.
 *
 * For example, a step to the left when only digit 2 has made a quarter turn. Here are the first
 * eight bytes of a slice, and a star marks one that wraps:
 *
 *     at home     now         to its left     the table, by place at home
 *     0 1 2 3     4 0 6 2     2* 4  0  6      4  5  6  7
 *     4 5 6 7     5 1 7 3     3* 5  1  7      2* 3* 0  1
 *
 * In a starred byte, the bits a b c d of the four columns x5 x4 then become 0 a b c.
 *
 * With AVX-512 each of the two is one instruction: `vpermb` of VBMI, and `gf2p8affineqb` of GFNI,
 * which multiplies each byte by a matrix of 8 x 8 bits. Other instruction sets spell them out, and
 * are slower here than in `lazy-planes`.
 *
 * Layout. A register holds a pair of slices, so the board is 8 registers. Slice s is paired with
 * 15 - s, its image under a half turn of the block, because every turn keeps those two together:
 *
 *     0  1 | 2  3      Pair p has the cells p and p', which look in opposite directions. Its
 *     4  5 | 6  7      neighbours within a quarter are pairs p ^ 1 and p ^ 4. Both of the others
 *     -----+-----      are in pair p ^ 3: the one beside it in the same order, and the one above or
 *     7' 6'| 5' 4'     below it in the other. Turns may also leave a quarter's pairs reversed at
 *     3' 2'| 1' 0'     home, with p' first.
 *
 * Nothing overflows: bits only change places, and the amounts are those of lazy_kernel.c. Each row
 * of a matrix has at most one bit, so the product never adds two cells. */
#include "variants/firestorm/lazy_planes.h"
#include "variants/firestorm/turn_tables.h"

enum { PAIRS = SLICES / 2 };

/* Bit 0 tells opposites apart. A pair's first slice goes that way, and its second the opposite. */
typedef enum { UP, DOWN, LEFT, RIGHT, DIRECTIONS } Direction;

typedef struct {
    _Alignas(CACHE_LINE) U64s vectors[BLOCK_VECTORS];
} SlicePair;

/* The first half of each direction's step, for one count of digits 2 and 3. */
typedef struct {
    SlicePair sources[DIRECTIONS];
    uint64_t wrapped[DIRECTIONS]; /* a bit for each byte */
} ByteMoves;

/* The second half, for one count of digit 5: a matrix for each 8 bytes. Byte 7 - i of a matrix is
 * the bit that bit i takes. */
typedef struct {
    SlicePair matrices[DIRECTIONS];
} BitMoves;

/* A byte's place in a slice is 4 * row + column, of 8 rows and 4 columns. Bit 4 of it is y4, which
 * never turns, and bit 5 says which slice of the pair it is in. */
static void plan_bytes(Turns turns, ByteMoves *moves) {
    static const uint8_t fields[DIRECTIONS] = {28, 28, 3, 3};
    static const uint8_t distances[DIRECTIONS] = {(uint8_t)-4, 4, (uint8_t)-1, 1};
    memset(moves->wrapped, 0, sizeof moves->wrapped);
    for (size_t v = 0; v < BLOCK_VECTORS; v++) {
        const U8s now = sources_in_square(((const U64s *)byte_places)[v], turns_inverse(turns), 2);
        const U8s second = (U8s)((now & SLICE_BYTES) != 0);
#pragma GCC unroll 4
        for (size_t to = 0; to < DIRECTIONS; to++) {
            const uint8_t others = (uint8_t)~fields[to];
            const U8s distance = (~second & distances[to]) | (second & distances[to ^ 1]);
            const U8s moved = (now & fields[to]) + distance;
            const U8s beside = (now & others) | (moved & fields[to]);
            moves->sources[to].vectors[v] = (U64s)sources_in_square((U64s)beside, turns, 2);
            moves->wrapped[to] |= u8_top_bits((U8s)((moved & others) != 0)) << v * VECTOR_BYTES;
        }
    }
}

/* A bit's place in a byte is 4 * row + column too, of 2 rows (y5) and 4 columns (x5 x4). This moves
 * one by the turns of digit 5. */
ALWAYS_INLINE Spot source_of_bit(Turns turns, Spot bit) {
    const Spot quarter = turns_source(turns, (Spot){bit.row, bit.column / 2});
    return (Spot){quarter.row, quarter.column * 2 + bit.column % 2};
}

ALWAYS_INLINE uint64_t matrix_for(Turns turns, Direction to) {
    static const uint32_t rows[DIRECTIONS] = {[UP] = -1U, [DOWN] = 1};
    static const uint32_t columns[DIRECTIONS] = {[LEFT] = -1U, [RIGHT] = 1};
    uint64_t matrix = 0;
#pragma GCC unroll 8
    for (uint32_t bit = 0; bit < 8; bit++) {
        const Spot now = source_of_bit(turns_inverse(turns), (Spot){bit / 4, bit % 4});
        const Spot beside = {now.row + rows[to], now.column + columns[to]};
        if (beside.row < 2 && beside.column < 4) { /* -1 is huge */
            const Spot home = source_of_bit(turns, beside);
            matrix |= UINT64_C(1) << (8 * (7 - bit) + 4 * home.row + home.column);
        }
    }
    return matrix;
}

ALWAYS_INLINE void plan_bits(Turns turns, BitMoves *moves) {
#pragma GCC unroll 4
    for (Direction to = UP; to < DIRECTIONS; to++) {
        const uint64_t first = matrix_for(turns, to);
        const uint64_t second = matrix_for(turns, to ^ 1);
        const uint64_t words[] = {first, first, first, first, second, second, second, second};
        memcpy(&moves->matrices[to], words, sizeof words);
    }
}

/* Multiplies the bytes that `chosen` has a bit for. */
#ifdef KERNEL_AVX512
ALWAYS_INLINE U64s multiply_bytes(U8s bytes, uint64_t chosen, U64s matrices) {
    return (U64s)_mm512_mask_gf2p8affine_epi64_epi8((__m512i)bytes, chosen, (__m512i)bytes,
                                                    (__m512i)matrices, 0);
}
#else
static U64s multiply_bytes(U8s bytes, uint64_t chosen, U64s matrices) {
    U8s product = {0};
    for (uint32_t bit = 0; bit < 8; bit++) {
        const uint8_t taken = (uint8_t)(matrices[0] >> 8 * (7 - bit)); /* one slice, so all alike */
        product |= (U8s)((bytes & taken) != 0) & (uint8_t)(1U << bit);
    }
    const U8s mask = u8_from_bits(chosen);
    return (U64s)((product & mask) | (bytes & ~mask));
}
#endif

/* How the pairs of a quarter find their neighbours in pair p ^ 3, along one axis. */
typedef struct {
    uint32_t outward;  /* a Direction */
    uint32_t exchange; /* SLICE_BYTES in each byte to read the other slice of the pair, or 0 */
} Axis;

/* Where the pairs are, for one count of digits 0 and 1. */
typedef struct {
    _Alignas(CACHE_LINE) uint16_t homes[PAIRS]; /* bytes into a plane */
    Axis in_row[2], in_column[2];               /* for the left and the right quarter */
} PairMoves;

static void plan_pairs(Turns turns, PairMoves *moves) {
    const uint8_t *slices = square_of_digits(turns, 0)->forward;
    for (size_t p = 0; p < PAIRS; p++) {
        moves->homes[p] = (uint16_t)(min_u32(slices[p], SLICES - 1U - slices[p]) * BLOCK_BYTES);
    }
    /* Whether the pairs of each quarter are reversed. */
    const uint32_t left = slices[0] / PAIRS;
    const uint32_t right = slices[2] / PAIRS;
    const uint32_t exchanged = SLICE_BYTES * 0x01010101U;
    const uint32_t beside = left == right ? 0 : exchanged;
    moves->in_row[0] = (Axis){LEFT ^ left, beside};
    moves->in_row[1] = (Axis){RIGHT ^ right, beside};
    moves->in_column[0] = (Axis){UP ^ left, beside ^ exchanged};
    moves->in_column[1] = (Axis){UP ^ right, beside ^ exchanged};
}

/* All that one cast needs to know of the turns so far. */
typedef struct {
    const PairMoves *pairs;
    const ByteMoves *bytes;
    const BitMoves *bits;
} Moves;

/* Vector `v` of the neighbours in `from`. Only a pair on the rim of the block takes a step. */
ALWAYS_INLINE U64s neighbours(const SlicePair *from, Moves moves, Axis axis, bool on_rim,
                              size_t v) {
    const U64s *sources =
        on_rim ? moves.bytes->sources[axis.outward].vectors : (const U64s *)byte_places;
    const Shuffle shuffle = shuffle_prepare((U8s)((U32s)sources[v] ^ axis.exchange));
    const U8s bytes = shuffle_apply(&shuffle, from);
    if (!on_rim) {
        return (U64s)bytes;
    }
    return multiply_bytes(bytes, moves.bytes->wrapped[axis.outward] >> v * VECTOR_BYTES,
                          moves.bits->matrices[axis.outward].vectors[v]);
}

ALWAYS_INLINE void cast(LazyIce *low, HighIce *high, Moves moves, size_t passing) {
    /* Or the compiler merges the four forms of a cast, and runs out of registers.
     */
    __asm__ volatile("" : "+r"(low), "+r"(moves.pairs) : "X"(passing));
    LazyIce *homes[PAIRS]; /* `low`, moved on to each pair */
    SlicePair ice[PAIRS];
    SlicePair melts[PAIRS];
#pragma GCC unroll 8
    for (size_t p = 0; p < PAIRS; p++) {
        homes[p] = (LazyIce *)((uint8_t *)low + moves.pairs->homes[p]);
        __asm__("" : "+r"(homes[p])); /* or the compiler works out each plane's address anew */
        const Presence presence = presence_after(homes[p], passing == 0 ? 0 : 1);
        for (size_t v = 0; v < BLOCK_VECTORS; v++) {
            ice[p].vectors[v] = (U64s)cells_with_ice(presence, v * VECTOR_BYTES);
        }
    }
#pragma GCC unroll 8
    for (size_t p = 0; p < PAIRS; p++) {
        const size_t column = p % 4;
        const Axis in_row = moves.pairs->in_row[column / 2];
        const Axis in_column = moves.pairs->in_column[column / 2];
        for (size_t v = 0; v < BLOCK_VECTORS; v++) {
            melts[p].vectors[v] =
                melting(ice[p].vectors[v],
                        neighbours(&ice[p ^ 3], moves, in_row, column == 0 || column == 3, v),
                        neighbours(&ice[p ^ 3], moves, in_column, p < 4, v), ice[p ^ 1].vectors[v],
                        ice[p ^ 4].vectors[v]);
        }
    }
#pragma GCC unroll 8
    for (size_t p = 0; p < PAIRS; p++) {
        HighIce *high_home = (HighIce *)((uint8_t *)high + moves.pairs->homes[p]);
        __asm__("" : "+r"(high_home));
        for (size_t v = 0; v < BLOCK_VECTORS; v++) {
            lower_lazily(homes[p], high_home, v * VECTOR_BYTES, (U32s)melts[p].vectors[v], passing);
        }
    }
}

/* Puts the slices of some planes in pairs, or back in order. */
static void rearrange(void *planes, size_t bytes, bool into_pairs) {
    for (Bits *plane = planes; plane < (Bits *)planes + bytes / sizeof(Bits); plane++) {
        const Bits before = *plane;
#pragma GCC unroll 16
        for (size_t s = 0; s < SLICES; s++) {
            const size_t paired = s < PAIRS ? 2 * s : 2 * (SLICES - 1 - s) + 1;
            memcpy(plane->slices[into_pairs ? paired : s], before.slices[into_pairs ? s : paired],
                   SLICE_BYTES);
        }
    }
}

/* The tables take 7 KiB, and are made anew in each call. */
static void cast_alone(BitTiles *shared, uint32_t last) {
    PairMoves pair_moves[16]; /* by turns_two_counts */
    ByteMoves byte_moves[16];
    for (uint32_t i = 0; i < 16; i++) {
        const Turns turns = {i % 4, i / 4};
        plan_pairs(turns, &pair_moves[i]);
        plan_bytes(turns, &byte_moves[i]);
    }
    BitMoves bit_moves[4];
#pragma GCC unroll 4
    for (uint32_t count = 0; count < 4; count++) {
        plan_bits((Turns){count % 2, count / 2}, &bit_moves[count]);
    }

    BitTiles tiles = *shared; /* private copies are not read again after every vector store */
    const FirestormInstance instance = *tiles.instance;
    rearrange(tiles.lazy, sizeof(LazyIce), true);
    rearrange(tiles.high, sizeof(HighIce), true);
    bool ice_left = !tiles.part_is_bare[0];
    while (ice_left && tiles.casts < last) {
        tiles.turns = turns_after_cast(tiles.turns, instance.levels[tiles.casts++]);
        const Turns turns = turns_holding_digit(tiles.turns, HELD_DIGIT, instance.base.size);
        const Moves moves = {&pair_moves[turns_two_counts(turns, 0)],
                             &byte_moves[turns_two_counts(turns, 2)],
                             &bit_moves[turns_count(turns, 5)]};
        WITH_PLANES_PASSING(tiles.casts, cast, tiles.lazy, tiles.high, moves)
        ice_left = may_have_ice(tiles.lazy, tiles.casts);
    }
    rearrange(tiles.lazy, sizeof(LazyIce), false);
    rearrange(tiles.high, sizeof(HighIce), false);
    tiles.part_is_bare[0] = !ice_left;
    shared->casts = tiles.casts;
    shared->turns = tiles.turns;
}

const NoTurnsKernel ISA_NAME(no_turns_kernel) = {cast_alone};
