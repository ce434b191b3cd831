/* The rounds of the `permute` variant of tanks: the whole row in a few vectors.
 *
 * Idea. At 16 bits a tank, the judge's 100 tanks fit 4 registers of AVX-512, or 8 of AVX2. The roll
 * is then one fixed permutation of their lanes, and a tank's neighbours are the same lanes shifted.
 *
 * Layout. A round ends by flattening the fold, which only renames its tanks, so that is left out.
 * The row stays as the fold's four layers: tank t is in layer t % 4, at column t / 4. With 8 tanks,
 * numbered from 0:
 *
 *     layers       rolled         the pile's lanes             folded, by place
 *      3 7          2 1                                          5 4
 *      2 6          3 0           place  0 1 2 3 4 5 6 7         2 3
 *      1 5          4 5 6 7       tank   4 3 2 5 0 1 6 7         1 0
 *      0 4                                                       6 7
 *
 * The pile lies in the order of flattening, so its neighbours are 1 and `height` places away, and
 * levelling it leaves the row. Each layer of the fold is a stretch of that row.
 *
 * Levelling. A fifth of d is the high half of d * FIFTH, and a missing neighbour has a weight of 0
 * in place of FIFTH. Place 3 above is at the foot of a column, so place 2 is no neighbour of it. If
 * it has 20 fish, and places 2, 4, 0 and 6 have 90, 3, 31 and 22, it ends with
 *
 *     20 + (70 * 0 >> 16) - (17 * FIFTH >> 16) + (11 * FIFTH >> 16) + (2 * FIFTH >> 16) = 19.
 *
 * Adding a fish to the emptiest tanks is max(fish, least + 1), since all the others have that many.
 *
 * No lane overflows. A tank gains or loses at most four fifths of its distance from an extreme, and
 * least + 1 is at most the fullest's, so fish stay from 0 to PERMUTE_MOST_SPREAD. A loss wraps
 * around, but the sum is right modulo 2^16. FIFTH is (2^16 + 4) / 5, so the product stands for
 * (d + d / 2^14) / 5, which rounds down as d / 5 does while d is below 2^14. That is what bounds
 * the spread. Lanes without a tank reach no tank, and are masked out of the extremes. */
#include "variants/tanks/permute.h"

#include "engine/tanks/tanks.h"
#include "variants/tanks/roll.h"
#include "variants/vector/lane_moves.h"

enum {
    LAYER_VECTORS = PERMUTE_COLUMNS / U16_LANES,
    SHORTER_ROW = 64, /* its layers are one vector each with AVX2 */
    JUDGE_ROW = 112,  /* the judge's 100, in whole vectors of AVX2 */
    FIFTH = 65536 / TANKS_FLOW_DIVISOR + 1,
};

/* How many vectors are in use. Both are constants wherever this is passed. */
typedef struct {
    size_t pile, layer;
} Vectors;

/* FIFTH where a place of the pile has that neighbour, else 0. */
typedef struct {
    U16s below, above, left, right;
} Weights;

/* All that depends only on the number of tanks. */
typedef struct {
    Permutation roll;
    Weights pile_weights[ARRAY_VECTORS];
    U16s in_layer[LAYER_VECTORS];      /* all ones where a column exists */
    U16s layer_weights[LAYER_VECTORS]; /* FIFTH where the next one does too */
    uint16_t height;
    ptrdiff_t quarter;
} Moves;

ALWAYS_INLINE U16s splat(uint32_t value) {
    return (U16s){0} + (uint16_t)value;
}

ALWAYS_INLINE U16s lanes_of(size_t vector) {
    return u16_lane_numbers() + (uint16_t)(vector * U16_LANES);
}

ALWAYS_INLINE U16s is_below(U16s lanes, uint32_t end) {
    return (U16s)(lanes < splat(end));
}

/* The tail is shorter than a column, so it counts as one more, of which only the foot has a
 * neighbour beside it. */
ALWAYS_INLINE Weights weigh(U16s place, uint32_t count, Pile pile) {
    const uint32_t side_by_side = min_u32(pile.width * pile.height + 1, count);
    const U16s column = u16_multiply_high(place, splat(65536 / pile.height + 1));
    const U16s y = place - column * splat(pile.height);
    return (Weights){
        .below = FIFTH & ~is_below(y, 1) & is_below(place, count),
        .above = FIFTH & is_below(y, pile.height - 1) & is_below(place, count - 1),
        .left = FIFTH & ~is_below(place, pile.height) & is_below(place, side_by_side),
        .right = FIFTH & is_below(place, side_by_side - pile.height),
    };
}

ALWAYS_INLINE void prepare(Moves *moves, uint32_t count, Vectors vectors) {
    const Pile pile = roll_shape(count);
    uint32_t order[ARRAY_VECTORS * U16_LANES] = {0};
    roll_order(count, pile, order);
    uint16_t sources[ARRAY_VECTORS * U16_LANES];
    for (size_t place = 0; place < vectors.pile * U16_LANES; place++) {
        const uint16_t tank = (uint16_t)order[place];
        sources[place] = (uint16_t)(tank % 4U * vectors.layer * U16_LANES + tank / 4U);
    }
    permutation_prepare(&moves->roll, (const U16s *)sources, 4 * vectors.layer, vectors.pile);
    for (size_t i = 0; i < vectors.pile; i++) {
        moves->pile_weights[i] = weigh(lanes_of(i), count, pile);
    }
    for (size_t i = 0; i < vectors.layer; i++) {
        moves->in_layer[i] = is_below(lanes_of(i), count / 4);
        moves->layer_weights[i] = FIFTH & is_below(lanes_of(i), count / 4 - 1);
    }
    moves->height = (uint16_t)pile.height;
    moves->quarter = count / 4;
}

/* What a tank gains from a neighbour. At most one of the two differences is not 0. */
ALWAYS_INLINE U16s gain(U16s own, U16s other, U16s weight) {
    return u16_multiply_high(u16_subtract_saturated(other, own), weight) -
           u16_multiply_high(u16_subtract_saturated(own, other), weight);
}

ALWAYS_INLINE void level_pile(const Moves *moves, const U16s *pile, U16s *row, Vectors vectors) {
#pragma GCC unroll 16
    for (size_t i = 0; i < vectors.pile; i++) {
        const Weights *weights = &moves->pile_weights[i];
        const U16s own = pile[i];
        row[i] = own + gain(own, u16_before(pile + i, 1), weights->below) +
                 gain(own, u16_after(pile + i, 1), weights->above) +
                 gain(own, u16_before(pile + i, moves->height), weights->left) +
                 gain(own, u16_after(pile + i, moves->height), weights->right);
    }
}

/* From the bottom up, the layers are the last quarter, the first backwards, the second, and the
 * third backwards. */
ALWAYS_INLINE U16s fold(const U16s *row, ptrdiff_t quarter, size_t layer, size_t vector) {
    const ptrdiff_t crease = layer == 0 || layer == 3 ? 3 * quarter : quarter;
    const ptrdiff_t column = (ptrdiff_t)vector * U16_LANES;
    return layer % 2 == 0 ? u16_upwards(row, crease + column)
                          : u16_downwards(row, crease - 1 - column);
}

/* Each flow is worked out once: what a tank gains from above or from the right, that one loses. */
ALWAYS_INLINE void level_fold(const Moves *moves, const U16s *row, U16s *layers, Vectors vectors) {
    U16s lost_below[LAYER_VECTORS] = {0};
#pragma GCC unroll 16
    for (size_t layer = 0; layer < 4; layer++) {
        U16s earlier_from_right = {0};
#pragma GCC unroll 16
        for (size_t i = 0; i < vectors.layer; i++) {
            const U16s own = fold(row, moves->quarter, layer, i);
            const U16s next = i + 1 < vectors.layer ? fold(row, moves->quarter, layer, i + 1) : own;
            const U16s above = layer < 3 ? fold(row, moves->quarter, layer + 1, i) : own;
            const U16s from_right = gain(own, u16_from_second(own, next), moves->layer_weights[i]);
            const U16s from_above = layer < 3 ? gain(own, above, splat(FIFTH)) : splat(0);
            layers[layer * vectors.layer + i] = own + from_above - lost_below[i] + from_right -
                                                u16_from_last(earlier_from_right, from_right);
            lost_below[i] = from_above;
            earlier_from_right = from_right;
        }
    }
}

typedef struct {
    U16s least; /* in every lane */
    U16s most;  /* in some lane */
} Extremes;

ALWAYS_INLINE Extremes find_extremes(const Moves *moves, const U16s *layers, Vectors vectors) {
    U16s least = splat(UINT16_MAX);
    U16s most = {0};
#pragma GCC unroll 16
    for (size_t i = 0; i < vectors.layer; i++) {
        U16s column_least = layers[i];
        U16s column_most = layers[i];
#pragma GCC unroll 16
        for (size_t layer = 1; layer < 4; layer++) {
            column_least = u16_min(column_least, layers[layer * vectors.layer + i]);
            column_most = u16_max(column_most, layers[layer * vectors.layer + i]);
        }
        least = u16_min(least, column_least | ~moves->in_layer[i]);
        most = u16_max(most, column_most & moves->in_layer[i]);
    }
    return (Extremes){splat(u16_least_lane(least)), most};
}

ALWAYS_INLINE uint32_t play_up_to(ShortRow *state, uint32_t rounds, size_t most_tanks) {
    const Vectors vectors = {.pile = round_up(most_tanks, U16_LANES) / U16_LANES,
                             .layer = round_up(most_tanks / 4, U16_LANES) / U16_LANES};
    Moves moves;
    prepare(&moves, state->count, vectors);
    U16s layers[ARRAY_VECTORS];
    U16s pile_with_margins[ARRAY_VECTORS + 2 * MARGIN_VECTORS] = {0};
    U16s row_with_margins[ARRAY_VECTORS + 2 * MARGIN_VECTORS] = {0};
    U16s *pile = pile_with_margins + MARGIN_VECTORS;
    U16s *row = row_with_margins + MARGIN_VECTORS;
#pragma GCC unroll 16
    for (size_t i = 0; i < 4 * vectors.layer; i++) {
        layers[i] = ((const U16s *)state->layers[i / vectors.layer])[i % vectors.layer];
    }
    uint32_t played = 0;
    for (; played < rounds; played++) {
        const Extremes extremes = find_extremes(&moves, layers, vectors);
        if (!u16_any(u16_subtract_saturated(extremes.most, extremes.least + state->tolerance))) {
            break;
        }
        U16s rolled[ARRAY_VECTORS];
        permutation_apply(&moves.roll, layers, 4 * vectors.layer, rolled, vectors.pile);
#pragma GCC unroll 16
        for (size_t i = 0; i < vectors.pile; i++) {
            pile[i] = u16_max(rolled[i], extremes.least + 1);
        }
        level_pile(&moves, pile, row, vectors);
        level_fold(&moves, row, layers, vectors);
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < 4 * vectors.layer; i++) {
        ((U16s *)state->layers[i / vectors.layer])[i % vectors.layer] = layers[i];
    }
    return played;
}

/* The work grows with the vectors, so there is a copy of the code for each of a few lengths. */
static uint32_t play(ShortRow *row, uint32_t rounds) {
    if (row->count <= SHORTER_ROW) {
        return play_up_to(row, rounds, SHORTER_ROW);
    }
    if (U16_LANES <= 16 && row->count <= JUDGE_ROW) {
        return play_up_to(row, rounds, JUDGE_ROW);
    }
    return play_up_to(row, rounds, PERMUTE_MOST_TANKS);
}

const PermuteKernel ISA_NAME(permute_kernel) = {play};
