#include "variants/firestorm/pair.h"

#include <stdlib.h>

typedef struct {
    Pair pair;
    Isa isa;
    void *rotation_state;
} State;

void *pair_create(const Job *job) {
    State *self = malloc(sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    const Pair *pair = job->variant->parts;
    *self = (State){*pair, job->isa, pair->rotation->create(job)};
    if (self->rotation_state == NULL) {
        free(self);
        return NULL;
    }
    return self;
}

gridlab_status pair_advance(void *state, Steps *casts) {
    const State *self = state;
    self->pair.rotation->advance(self->rotation_state, casts);
    return GRIDLAB_OK;
}

bool pair_answer(const void *state, gridlab_answer *answer) {
    const State *self = state;
    const Board board = self->pair.rotation->board(self->rotation_state);
    *answer = (gridlab_answer){.count = 2};
    for (size_t row = 0; row < board.side; row++) {
        uint32_t row_ice = 0;
        for (size_t column = 0; column < board.side; column++) {
            row_ice += board.ice[row * board.side + column];
        }
        answer->values[0] += row_ice;
    }
    return self->pair.search->largest(board, self->isa, &answer->values[1]);
}

void pair_snapshot(const void *state, Snapshot *snapshot) {
    const State *self = state;
    const Board board = self->pair.rotation->board(self->rotation_state);
    for (uint32_t cell = 0; cell < board.side * board.side; cell++) {
        snapshot_push(snapshot, board.ice[cell]);
    }
}

void pair_destroy(void *state) {
    State *self = state;
    self->pair.rotation->destroy(self->rotation_state);
    free(self);
}
