/* The `simd` variant of tanks: sets up the row, and runs roll_kernel.c and stencil_kernel.c. */
#include "variants/tanks/simd.h"

#include <string.h>

#include "engine/tanks/tanks.h"
#include "variants/arena.h"
#include "variants/tanks/stencil.h"

enum {
    TANKS_PER_THREAD = 1 << 14,
    MOST_BY_TABLE = 1 << 16, /* in a smaller pile, too many squares lie on a diagonal */
};

typedef struct {
    Stencil stencil;
    ParallelWork *roll;
    const StencilKernel *kernel;
    uint32_t tolerance, parts;
} State;

/* Each part has left its own in `found`. */
static void join_extremes(Stencil *stencil, uint32_t parts) {
    Extremes all = stencil->found[0];
    for (const Extremes *found = stencil->found + 1; found < stencil->found + parts; found++) {
        all.least = found->least < all.least ? found->least : all.least;
        all.most = found->most > all.most ? found->most : all.most;
    }
    stencil->extremes = all;
}

typedef struct {
    const Stencil *stencil;
    const uint32_t *row;
} Filling;

static void fill_row(void *context, Part part) {
    const Filling *filling = context;
    const uint32_t *row = filling->row;
    const Range tanks = part_range(part, filling->stencil->count);
    memcpy(filling->stencil->fish + tanks.begin, row + tanks.begin,
           (tanks.end - tanks.begin) * sizeof *row);
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (size_t tank = tanks.begin; tank < tanks.end; tank++) {
        least = (int32_t)row[tank] < least ? (int32_t)row[tank] : least;
        most = (int32_t)row[tank] > most ? (int32_t)row[tank] : most;
    }
    filling->stencil->found[part.index] = (Extremes){least, most};
}

static void *create(const Job *job) {
    const uint32_t count = job->instance->size;
    const Pile pile = roll_shape(count);
    const bool by_table = count <= MOST_BY_TABLE;
    const size_t margin = round_up(pile.height + 2 * STENCIL_GROUP, STENCIL_GROUP);
    const size_t padded = round_up(count, 4 * STENCIL_GROUP) + margin;
    const uint32_t parts = parallel_parts(job->threads, count / TANKS_PER_THREAD);
    Arena arena = {0};
    arena_reserve(&arena, sizeof(State));
    const size_t found = arena_reserve(&arena, parts * sizeof(Extremes));
    const size_t table = arena_reserve(&arena, by_table ? count * sizeof(uint32_t) : 0);
    const size_t fish = arena_reserve(&arena, (margin + 2 * padded) * sizeof(int32_t));
    uint8_t *base = arena_open(&arena);
    if (base == NULL) {
        return NULL;
    }
    uint32_t *sources = (uint32_t *)(base + table);
    if (by_table) {
        roll_order(count, pile, sources);
    }
    const RollKernel *rolls = ISA_PICK(roll_kernel, job->isa);
    State *self = (State *)base;
    *self = (State){
        .stencil = {.count = count,
                    .pile = pile,
                    .sources = sources,
                    .fish = (int32_t *)(base + fish) + margin,
                    .spare = (int32_t *)(base + fish) + margin + padded,
                    .found = (Extremes *)(base + found)},
        .roll = by_table ? rolls->by_table : rolls->by_squares,
        .kernel = ISA_PICK(stencil_kernel, job->isa),
        .tolerance = job->instance->steps,
        .parts = parts,
    };
    parallel_run(parts, fill_row, &(Filling){&self->stencil, as_tanks(job->instance)->fish});
    join_extremes(&self->stencil, parts);
    return self;
}

static void play_round(State *self) {
    Stencil *stencil = &self->stencil;
    parallel_run(self->parts, self->roll, stencil);
    parallel_run(self->parts, self->kernel->level_pile, stencil);
    parallel_run(self->parts, self->kernel->level_fold, stencil);
    int32_t *row = stencil->spare;
    stencil->spare = stencil->fish;
    stencil->fish = row;
    join_extremes(stencil, self->parts);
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

const uint32_t *tanks_simd_row(const void *state) {
    return (const uint32_t *)((const State *)state)->stencil.fish;
}

static void snapshot(const void *state, Snapshot *out) {
    const Stencil *stencil = &((const State *)state)->stencil;
    snapshot_push(out, stencil->count);
    for (uint32_t tank = 0; tank < stencil->count; tank++) {
        snapshot_push(out, (uint32_t)stencil->fish[tank]);
    }
}

const Variant tanks_simd = {
    .problem = &tanks_problem,
    .name = "simd",
    .summary = "rolls by gathers or transposes, and levels by vector stencils",
    .vectorized = true,
    .create = create,
    .advance = advance,
    .snapshot = snapshot,
    .destroy = arena_free,
};
