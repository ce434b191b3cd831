/* The `permute` variant of tanks: fits the row into 16-bit lanes, and runs permute_kernel.c.
 *
 * The rules look only at differences, so the lanes count fish above the emptiest tank's. A row
 * whose spread is too wide for that goes to `simd` first. The spread never grows, so the row
 * changes hands once. Within the judge's limits it fits from the start. */
#include "variants/tanks/permute.h"

#include <stdlib.h>

#include "engine/tanks/tanks.h"
#include "variants/tanks/simd.h"

typedef struct {
    ShortRow row;
    uint32_t left_out; /* of each tank's fish */
    const PermuteKernel *kernel;
    void *wide;               /* the state of `simd`, until the row fits */
    TanksInstance until_fits; /* the instance that it plays */
} State;

/* Returns false if the spread is too wide. */
static bool take_row(State *self, const uint32_t *fish) {
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (size_t tank = 0; tank < self->row.count; tank++) {
        least = min_u32(least, fish[tank]);
        most = max_u32(most, fish[tank]);
    }
    if (most - least > PERMUTE_MOST_SPREAD) {
        return false;
    }
    for (size_t column = 0; column < self->row.count / 4; column++) {
        for (size_t layer = 0; layer < 4; layer++) {
            self->row.layers[layer][column] = (uint16_t)(fish[4 * column + layer] - least);
        }
    }
    self->left_out = least;
    return true;
}

static void *create(const Job *job) {
    const TanksInstance *tanks = as_tanks(job->instance);
    State *self = malloc(sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    *self = (State){
        .row = {.count = tanks->base.size,
                .tolerance = (uint16_t)min_u32(tanks->base.steps, PERMUTE_MOST_SPREAD)},
        .kernel = ISA_PICK(permute_kernel, job->isa),
    };
    if (take_row(self, tanks->fish)) {
        return self;
    }
    self->until_fits = *tanks;
    self->until_fits.base.steps = max_u32(tanks->base.steps, PERMUTE_MOST_SPREAD);
    self->wide = tanks_simd.create(&(Job){&self->until_fits.base, &tanks_simd, job->isa, 1});
    if (self->wide == NULL) {
        free(self);
        return NULL;
    }
    return self;
}

static gridlab_status advance(void *state, Steps *rounds) {
    State *self = state;
    uint32_t played = 0;
    if (self->wide != NULL) {
        Steps wide_rounds = *rounds;
        const gridlab_status status = tanks_simd.advance(self->wide, &wide_rounds);
        played = wide_rounds.count;
        if (status != GRIDLAB_OK || !take_row(self, tanks_simd_row(self->wide))) {
            rounds->count = played;
            return status;
        }
        tanks_simd.destroy(self->wide);
        self->wide = NULL;
    }
    rounds->count = played + self->kernel->play(&self->row, rounds->count - played);
    return GRIDLAB_OK;
}

static void snapshot(const void *state, Snapshot *out) {
    const State *self = state;
    if (self->wide != NULL) {
        tanks_simd.snapshot(self->wide, out);
        return;
    }
    snapshot_push(out, self->row.count);
    for (uint32_t tank = 0; tank < self->row.count; tank++) {
        snapshot_push(out, self->left_out + self->row.layers[tank % 4][tank / 4]);
    }
}

static void destroy(void *state) {
    State *self = state;
    if (self->wide != NULL) {
        tanks_simd.destroy(self->wide);
    }
    free(self);
}

const Variant tanks_permute = {
    .problem = &tanks_problem,
    .name = "permute",
    .summary = "keeps a short row in a few vectors of 16-bit lanes, and moves it by permutes",
    .vectorized = true,
    .limit = "its row must fit a few vectors",
    .max_size = PERMUTE_MOST_TANKS,
    .create = create,
    .advance = advance,
    .snapshot = snapshot,
    .destroy = destroy,
};
