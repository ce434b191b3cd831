#include "variants/firestorm/plain.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint8_t *levels;
    uint32_t side;
    uint8_t *scratch;
    uint8_t ice[];
} Plain;

void *plain_create(const Job *job) {
    const FirestormInstance *instance = as_firestorm(job->instance);
    Plain *plain = malloc(sizeof *plain + 2 * instance->base.cells);
    if (plain != NULL) {
        plain->levels = instance->levels;
        plain->side = firestorm_side(job->instance);
        plain->scratch = plain->ice + instance->base.cells;
        memcpy(plain->ice, instance->ice, instance->base.cells);
    }
    return plain;
}

/* Cells are marked first and melted afterwards, because all melt at once. */
static void melt(uint8_t *restrict ice, uint8_t *restrict melts, uint32_t side) {
    const size_t cells = (size_t)side * side;
    memset(melts, 0, cells);
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            if (ice[row * side + column] == 0) {
                continue;
            }
            uint32_t icy = 0;
            for (size_t way = 0; way < 4; way++) {
                const uint32_t r = row + ROW_STEPS[way];
                const uint32_t c = column + COLUMN_STEPS[way];
                icy += r < side && c < side && ice[r * side + c] > 0;
            }
            melts[row * side + column] = icy < 3;
        }
    }
    for (size_t cell = 0; cell < cells; cell++) {
        ice[cell] -= melts[cell];
    }
}

void plain_advance(void *state, const Steps *casts, TurnBlock *turn) {
    Plain *plain = state;
    const size_t side = plain->side;
    for (uint32_t cast = casts->first; cast < casts->first + casts->count; cast++) {
        const size_t size = (size_t)1 << plain->levels[cast];
        stage_begin(casts, "rotate");
        for (size_t row = 0; row < side; row += size) {
            for (size_t column = 0; column < side; column += size) {
                turn(plain->ice + row * side + column, size, side, plain->scratch);
            }
        }
        stage_end(casts, "rotate");
        stage_begin(casts, "melt");
        melt(plain->ice, plain->scratch, plain->side);
        stage_end(casts, "melt");
    }
}

Board plain_board(void *state) {
    const Plain *plain = state;
    return (Board){plain->side, plain->ice};
}
