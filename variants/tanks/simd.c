/* The `simd` variant of tanks: builds the one table that stencil_kernel.c needs, and runs it. */
#include "engine/tanks/tanks.h"
#include "variants/arena.h"
#include "variants/tanks/stencil.h"
#include "variants/variant.h"

enum { TANKS_PER_THREAD = 1 << 14 };

typedef struct {
    Stencil stencil;
    const StencilKernel *kernel;
    uint32_t tolerance, parts;
} State;

/* Flattening the fold would take the four layers' tanks in turn. */
static inline uint32_t index_in_layers(uint32_t layer_stride, uint32_t tank) {
    return tank % 4 * layer_stride + tank / 4;
}

static void fill_layers(Stencil *stencil, const uint32_t *restrict row) {
    const size_t count = stencil->count;
    const size_t stride = stencil->layer_stride;
    int32_t *restrict fish = stencil->fish;
    for (size_t column = 0; column < count / 4; column++) {
        for (size_t layer = 0; layer < 4; layer++) {
            fish[layer * stride + column] = (int32_t)row[4 * column + layer];
        }
    }
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (size_t tank = 0; tank < count; tank++) {
        least = (int32_t)row[tank] < least ? (int32_t)row[tank] : least;
        most = (int32_t)row[tank] > most ? (int32_t)row[tank] : most;
    }
    stencil->extremes = (Extremes){least, most};
}

static void *create(const Job *job) {
    const uint32_t count = job->instance->size;
    const Pile pile = roll_shape(count);
    /* An odd number of groups, so that the layers do not compete for one cache set. */
    const uint32_t layer_stride = (uint32_t)round_up(count / 4, STENCIL_GROUP) | STENCIL_GROUP;
    const size_t margin = round_up(pile.height + STENCIL_GROUP, STENCIL_GROUP);
    const size_t padded = 4 * (size_t)layer_stride + margin;
    const uint32_t parts = parallel_parts(job->threads, count / TANKS_PER_THREAD);
    Arena arena = {0};
    arena_reserve(&arena, sizeof(State));
    const size_t found = arena_reserve(&arena, parts * sizeof(Extremes));
    const size_t table = arena_reserve(&arena, count * sizeof(uint32_t));
    const size_t fish = arena_reserve(&arena, (margin + 2 * padded) * sizeof(int32_t));
    uint8_t *base = arena_open(&arena);
    if (base == NULL) {
        return NULL;
    }
    uint32_t *sources = (uint32_t *)(base + table);
    roll_order(count, pile, sources);
    for (size_t place = 0; place < count; place++) {
        sources[place] = index_in_layers(layer_stride, sources[place]);
    }
    State *self = (State *)base;
    *self = (State){
        .stencil = {.count = count,
                    .layer_stride = layer_stride,
                    .pile = pile,
                    .sources = sources,
                    .fish = (int32_t *)(base + fish) + margin,
                    .spare = (int32_t *)(base + fish) + margin + padded,
                    .found = (Extremes *)(base + found)},
        .kernel = ISA_PICK(stencil_kernel, job->isa),
        .tolerance = job->instance->steps,
        .parts = parts,
    };
    fill_layers(&self->stencil, as_tanks(job->instance)->fish);
    return self;
}

static void play_round(State *self) {
    Stencil *stencil = &self->stencil;
    parallel_run(self->parts, self->kernel->roll, stencil);
    parallel_run(self->parts, self->kernel->level_pile, stencil);
    parallel_run(self->parts, self->kernel->level_fold, stencil);
    int32_t *layers = stencil->spare;
    stencil->spare = stencil->fish;
    stencil->fish = layers;
    Extremes all = stencil->found[0];
    for (const Extremes *found = stencil->found + 1; found < stencil->found + self->parts;
         found++) {
        all.least = found->least < all.least ? found->least : all.least;
        all.most = found->most > all.most ? found->most : all.most;
    }
    stencil->extremes = all;
}

static gridlab_status advance(void *state, Steps *rounds) {
    State *self = state;
    uint32_t played = 0;
    const Extremes *extremes = &self->stencil.extremes;
    for (; played < rounds->count && (uint32_t)(extremes->most - extremes->least) > self->tolerance;
         played++) {
        play_round(self);
    }
    rounds->count = played;
    return GRIDLAB_OK;
}

static void snapshot(const void *state, Snapshot *out) {
    const Stencil *stencil = &((const State *)state)->stencil;
    snapshot_push(out, stencil->count);
    for (uint32_t tank = 0; tank < stencil->count; tank++) {
        snapshot_push(out, (uint32_t)stencil->fish[index_in_layers(stencil->layer_stride, tank)]);
    }
}

const Variant tanks_simd = {
    .problem = &tanks_problem,
    .name = "simd",
    .summary = "one gather a round; the rest is vector shuffles and stencils",
    .vectorized = true,
    .create = create,
    .advance = advance,
    .snapshot = snapshot,
    .destroy = arena_free,
};
