/* The two levellings of a round of tanks, a vector of tanks at a time. roll_kernel.c comes first.
 *
 * Idea. Levelling is usually written pair by pair: take from one tank, give to the other. Here each
 * tank works out its own new amount, by adding (neighbour - own) / 5, rounded towards zero, for
 * each neighbour. For the row 20 3 9:
 *
 *     20 + (3 - 20) / 5 = 17      3 + (20 - 3) / 5 + (9 - 3) / 5 = 7      9 + (3 - 9) / 5 = 8
 *
 * No lane writes to another. A flow between two lanes that lie side by side is worked out once and
 * shifted, and one between the pile's columns is worked out twice. The same sum at every place of a
 * grid is called a stencil. A mask removes the neighbours that a tank at an edge lacks.
 *
 * Layout. The pile lies in the order of flattening, so a tank's neighbours are 1 and `height`
 * places away, and levelling it leaves the row. The fold is never built: its four layers are the
 * row's four quarters, two of them read backwards.
 *
 * No lane overflows: fish stay from 0 to 10^9, so a difference, and four fifths of one, fit 31
 * bits. Lanes past the last tank get no flow or are within the same range. */
#include "engine/tanks/tanks.h"
#include "variants/tanks/stencil.h"
#include "variants/vector/vector.h"

enum {
    /* Below this spread a float's product with 0.2f, which is a little above a fifth, truncates
     * to the exact quotient. That takes three instructions in place of eight. */
    FLOAT_SPREAD = 1 << 20,
};

ALWAYS_INLINE I32s load(const int32_t *fish) {
    return *(const I32s *)fish;
}

ALWAYS_INLINE I32s lane_numbers(void) {
    static const int32_t numbers[STENCIL_GROUP] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                   8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers);
}

ALWAYS_INLINE I32s fifth(I32s difference, bool narrow) {
    if (narrow) {
        return __builtin_convertvector(__builtin_convertvector(difference, F32s) * 0.2F, I32s);
    }
    return difference / TANKS_FLOW_DIVISOR;
}

/* What each tank gains from the one before it, which is what that one gains from it, negated.
 * `*earlier` has the gains of the vector before, and gets those of this one. */
ALWAYS_INLINE I32s from_previous(I32s *earlier, I32s from_next) {
    const I32s gained = -(I32s)u32_from_last((U32s)*earlier, (U32s)from_next);
    *earlier = from_next;
    return gained;
}

ALWAYS_INLINE bool is_narrow(const Stencil *stencil) {
    return stencil->extremes.most - stencil->extremes.least < FLOAT_SPREAD;
}

ALWAYS_INLINE void level_block(const Stencil *stencil, Range places, bool narrow) {
    const int32_t height = (int32_t)stencil->pile.height;
    const int32_t block = (int32_t)stencil->pile.width * height;
    I32s place = lane_numbers() + (int32_t)places.begin;
    /* Half a place keeps the quotient clear of rounding; the first lanes are below 2^13. */
    const I32s unwrapped = lane_numbers() + (int32_t)places.begin % height;
    const F32s columns = (__builtin_convertvector(unwrapped, F32s) + 0.5F) / (float)height;
    I32s y = unwrapped - __builtin_convertvector(columns, I32s) * height;
    const int32_t climb = I32_LANES % height;
    const int32_t *first = stencil->spare + places.begin;
    I32s earlier = (I32s){0} + (y[0] > 0 ? (first[0] - first[-1]) / TANKS_FLOW_DIVISOR : 0);
    for (size_t at = places.begin; at < places.end; at += I32_LANES) {
        const int32_t *pile = stencil->spare + at;
        const I32s own = load(pile);
        const I32s from_above = fifth((load(pile + 1) - own) & (y < height - 1), narrow);
        const I32s inside = place < block;
        *(I32s *)(stencil->fish + at) =
            own +
            (inside & (from_previous(&earlier, from_above) + from_above +
                       fifth((load(pile - height) - own) & (place > height - 1), narrow) +
                       fifth((load(pile + height) - own) & (place < block - height), narrow)));
        place += I32_LANES;
        y += climb;
        y -= height & (y > height - 1);
    }
}

/* The tail is shorter than a column. Its first tank touches the foot of the last column. */
static void level_tail(void *context) {
    const Stencil stencil = *(const Stencil *)context;
    const uint32_t block = stencil.pile.width * stencil.pile.height;
    uint32_t left = block - stencil.pile.height;
    for (uint32_t place = block; place < stencil.count; left = place++) {
        const int32_t flow = (stencil.spare[left] - stencil.spare[place]) / TANKS_FLOW_DIVISOR;
        stencil.fish[left] -= flow;
        stencil.fish[place] = stencil.spare[place] + flow;
    }
}

static void level_pile(void *context, Part part) {
    const Stencil stencil = *(const Stencil *)context;
    const Range places = stencil_share(part, stencil.pile.width * stencil.pile.height);
    if (is_narrow(&stencil)) {
        level_block(&stencil, places, true);
    } else {
        level_block(&stencil, places, false);
    }
    if (part.index + 1 == part.count) {
        level_tail(context); /* a share is longer than a column, so that foot is this part's */
    }
}

/* From the bottom up, the layers are the last quarter, the first backwards, the second, and the
 * third backwards. */
ALWAYS_INLINE I32s load_layer(const Stencil *stencil, size_t layer, ptrdiff_t column) {
    const ptrdiff_t quarter = stencil->count / 4;
    const ptrdiff_t start = layer == 0 || layer == 3 ? 3 * quarter : quarter;
    return layer % 2 == 0 ? load(stencil->fish + start + column)
                          : i32_reverse(load(stencil->fish + start - column - I32_LANES));
}

ALWAYS_INLINE Extremes level_layers(const Stencil *stencil, Range columns, bool narrow) {
    const int32_t quarter = (int32_t)stencil->count / 4;
    I32s column = lane_numbers() + (int32_t)columns.begin;
    I32s least = (I32s){0} + INT32_MAX;
    I32s most = {0};
    I32s earlier[4] = {{0}};
    for (size_t layer = 0; layer < 4 && columns.begin > 0; layer++) {
        const ptrdiff_t before = (ptrdiff_t)columns.begin - I32_LANES;
        earlier[layer] = fifth(
            load_layer(stencil, layer, before + 1) - load_layer(stencil, layer, before), narrow);
    }
    for (ptrdiff_t at = columns.begin; at < columns.end; at += I32_LANES, column += I32_LANES) {
        const I32s inside = column < quarter;
        I32s own = load_layer(stencil, 0, at);
        I32s from_below = {0};
        I32s layers[4];
#pragma GCC unroll 4
        for (size_t layer = 0; layer < 4; layer++) {
            const I32s above = layer < 3 ? load_layer(stencil, layer + 1, at) : own;
            const I32s from_above = layer < 3 ? fifth(above - own, narrow) : (I32s){0};
            const I32s from_right =
                fifth((load_layer(stencil, layer, at + 1) - own) & (column < quarter - 1), narrow);
            const I32s from_left = from_previous(&earlier[layer], from_right);
            const I32s fish = (own + from_below + from_above + from_left + from_right) & inside;
            layers[layer] = fish;
            least = i32_min(least, fish | (~inside & INT32_MAX));
            most = i32_max(most, fish);
            from_below = -from_above;
            own = above;
        }
        i32_transpose(layers, 4); /* flattens */
        for (size_t i = 0; i < 4; i++) {
            ((I32s *)(stencil->spare + 4 * at))[i] = layers[i];
        }
    }
    Extremes found = {INT32_MAX, 0};
    for (size_t lane = 0; lane < I32_LANES; lane++) {
        found.least = least[lane] < found.least ? least[lane] : found.least;
        found.most = most[lane] > found.most ? most[lane] : found.most;
    }
    return found;
}

static void level_fold(void *context, Part part) {
    const Stencil stencil = *(const Stencil *)context;
    const Range columns = stencil_share(part, stencil.count / 4);
    stencil.found[part.index] = is_narrow(&stencil) ? level_layers(&stencil, columns, true)
                                                    : level_layers(&stencil, columns, false);
}

const StencilKernel ISA_NAME(stencil_kernel) = {level_pile, level_fold};
