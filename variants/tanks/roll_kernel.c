/* The first half of a round of the `simd` variant: adds the new fish and rolls the row up.
 *
 * The roll winds the row into a spiral. With 20 tanks, numbered from 0:
 *
 *     12 11 10  9        Each ring counts down from its bottom right corner: leftwards, up,
 *     13  2  1  8        rightwards and down. What lies inside a ring is a smaller spiral, so a
 *     14  3  0  7        ring around w x h places starts at tank w * h - 1.
 *     15  4  5  6
 *     16 17 18 19
 *
 * A small pile is gathered tank by tank, through a table.
 *
 * A large pile is cut into squares as wide as a vector. The two diagonals divide it into four
 * triangles. In the left and right ones, a column of a square is a stretch of the row, so it is
 * one load. In the top and bottom ones the same is true of each of its rows, so the square is
 * loaded by rows and transposed. Only the squares on a diagonal go tank by tank. */
#include "variants/tanks/stencil.h"
#include "variants/vector/vector.h"

typedef enum { BOTTOM, LEFT, TOP, RIGHT } Side;

/* The tank in column `x` at height `y`, which must lie on that side of its ring. */
ALWAYS_INLINE uint32_t tank_on_side(Pile pile, Side side, uint32_t x, uint32_t y) {
    const uint32_t rings[] = {y, x, pile.height - 1 - y, pile.width - 1 - x};
    const uint32_t ring = rings[side];
    const uint32_t width = pile.width - 2 * ring;
    const uint32_t height = pile.height - 2 * ring;
    const uint32_t bottom_left = width * height - width;
    const uint32_t top_left = bottom_left - (height - 1);
    const uint32_t top_right = top_left - (width - 1);
    const uint32_t tanks[] = {bottom_left + (x - ring), bottom_left - (y - ring),
                              top_left - (x - ring), top_right - (height - 1 - (y - ring))};
    return tanks[side];
}

/* A place is on the side of its ring that faces the nearest edge of the pile. */
ALWAYS_INLINE uint32_t tank_at(Pile pile, uint32_t x, uint32_t y) {
    const uint32_t to_top = pile.height - 1 - y;
    const uint32_t ring = min_u32(min_u32(x, y), min_u32(pile.width - 1 - x, to_top));
    if (y == ring) {
        return tank_on_side(pile, BOTTOM, x, y);
    }
    if (x == ring) {
        return tank_on_side(pile, LEFT, x, y);
    }
    return to_top == ring ? tank_on_side(pile, TOP, x, y) : tank_on_side(pile, RIGHT, x, y);
}

/* A comparison gives -1 where it holds. */
ALWAYS_INLINE I32s add_fish(const Stencil *stencil, I32s fish) {
    return fish - (fish == stencil->extremes.least);
}

ALWAYS_INLINE void move_tank(const Stencil *stencil, size_t tank, size_t place) {
    stencil->spare[place] = stencil->fish[tank] + (stencil->fish[tank] == stencil->extremes.least);
}

/* A square that lies wholly in one triangle. (x, y) is its bottom left corner. */
ALWAYS_INLINE void move_square(const Stencil *stencil, Side side, uint32_t x, uint32_t y) {
    const bool by_rows = side == BOTTOM || side == TOP;
    const bool backwards = side == LEFT || side == TOP;
    const uint32_t start = backwards ? I32_LANES - 1 : 0;
    I32s lines[I32_LANES];
#pragma GCC unroll 16
    for (uint32_t i = 0; i < I32_LANES; i++) {
        const int32_t *from =
            stencil->fish +
            tank_on_side(stencil->pile, side, x + (by_rows ? start : i), y + (by_rows ? i : start));
        /* There are far more rings under way than the processor can follow by itself. */
        __builtin_prefetch(backwards ? from - 2 * STENCIL_GROUP : from + 2 * STENCIL_GROUP);
        lines[i] =
            add_fish(stencil, backwards ? i32_reverse(*(const I32s *)from) : *(const I32s *)from);
    }
    if (by_rows) {
        i32_transpose(lines, I32_LANES);
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < I32_LANES; i++) {
        *(I32s *)(stencil->spare + (x + i) * stencil->pile.height + y) = lines[i];
    }
}

ALWAYS_INLINE void move_any_square(const Stencil *stencil, uint32_t x, uint32_t y) {
    const Pile pile = stencil->pile;
    const uint32_t to_right = pile.width - I32_LANES - x;
    const uint32_t to_top = pile.height - I32_LANES - y;
    if (y + I32_LANES <= min_u32(min_u32(x, to_right), to_top)) {
        move_square(stencil, BOTTOM, x, y);
    } else if (x + I32_LANES <= min_u32(min_u32(y, to_top), to_right)) {
        move_square(stencil, LEFT, x, y);
    } else if (to_top + I32_LANES <= min_u32(min_u32(x, to_right), y)) {
        move_square(stencil, TOP, x, y);
    } else if (to_right + I32_LANES <= min_u32(min_u32(y, to_top), x)) {
        move_square(stencil, RIGHT, x, y);
    } else {
        for (uint32_t column = x; column < x + I32_LANES; column++) {
            for (uint32_t row = y; row < y + I32_LANES; row++) {
                move_tank(stencil, tank_at(pile, column, row), (size_t)column * pile.height + row);
            }
        }
    }
}

/* The last square of a row or column is pushed back inside the pile, and moves some tanks again.
 * The last part takes that column of squares with the one it overlaps, and the tail. */
static void by_squares(void *context, Part part) {
    const Stencil stencil = *(const Stencil *)context;
    const Pile pile = stencil.pile;
    const bool last = part.index + 1 == part.count;
    const Range squares = part_range(part, pile.width / I32_LANES);
    const uint32_t end = last ? pile.width : squares.end * I32_LANES;
    for (uint32_t x = squares.begin * I32_LANES; x < end; x += I32_LANES) {
        for (uint32_t y = 0; y < pile.height; y += I32_LANES) {
            move_any_square(&stencil, min_u32(x, pile.width - I32_LANES),
                            min_u32(y, pile.height - I32_LANES));
        }
    }
    for (size_t place = (size_t)pile.width * pile.height; last && place < stencil.count; place++) {
        move_tank(&stencil, place, place);
    }
}

static void by_table(void *context, Part part) {
    const Stencil stencil = *(const Stencil *)context;
    const Range places = stencil_share(part, stencil.count);
    for (size_t place = places.begin; place < places.end; place += I32_LANES) {
        *(I32s *)(stencil.spare + place) =
            add_fish(&stencil, i32_gather(stencil.fish, stencil.sources + place));
    }
}

const RollKernel ISA_NAME(roll_kernel) = {by_table, by_squares};
