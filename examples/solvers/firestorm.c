/* A plain solver of firestorm, for boards up to the judge's 64 x 64. docs/your-solver.md makes it
 * faster. Both boards have a border without ice. */
#include <string.h>

#include "gridlab_solver.h"

enum { WIDTH = 66 };

typedef uint8_t Board[WIDTH][WIDTH];

static void turn(Board from, Board to, uint32_t side, uint32_t size) {
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            const uint32_t row = y % size;
            const uint32_t column = x % size;
            to[1 + y - row + column][x - column + size - row] = from[1 + y][1 + x];
        }
    }
}

static void melt(Board from, Board to, uint32_t side) {
    for (uint32_t y = 1; y <= side; y++) {
        for (uint32_t x = 1; x <= side; x++) {
            const int32_t icy = (from[y - 1][x] > 0) + (from[y + 1][x] > 0) + (from[y][x - 1] > 0) +
                                (from[y][x + 1] > 0);
            to[y][x] = (uint8_t)(from[y][x] - (from[y][x] > 0 && icy < 3));
        }
    }
}

/* Clears the blob, and returns its cells. */
static uint64_t clear_blob(Board ice, uint32_t y, uint32_t x) { // NOLINT(misc-no-recursion)
    if (ice[y][x] == 0) {
        return 0;
    }
    ice[y][x] = 0;
    return 1 + clear_blob(ice, y - 1, x) + clear_blob(ice, y + 1, x) + clear_blob(ice, y, x - 1) +
           clear_blob(ice, y, x + 1);
}

int gridlab_solve_firestorm(const gridlab_firestorm *input, gridlab_answer *answer) {
    const uint32_t side = input->side;
    if (side > WIDTH - 2) {
        return 1;
    }
    Board ice = {{0}};
    Board turned = {{0}};
    for (uint32_t y = 0; y < side; y++) {
        memcpy(&ice[1 + y][1], input->ice + y * side, side);
    }
    for (uint32_t cast = 0; cast < input->casts; cast++) {
        turn(ice, turned, side, 1U << input->levels[cast]);
        melt(turned, ice, side);
    }
    for (uint32_t cell = 0; cell < side * side; cell++) {
        answer->values[0] += ice[1 + cell / side][1 + cell % side];
    }
    for (uint32_t cell = 0; cell < side * side; cell++) {
        const uint64_t cells = clear_blob(ice, 1 + cell / side, 1 + cell % side);
        answer->values[1] = cells > answer->values[1] ? cells : answer->values[1];
    }
    return 0;
}
