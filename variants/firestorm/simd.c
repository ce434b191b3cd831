/* The `simd` rotation: cuts the board into tiles for tiles_kernel.c, and puts it together again. */
#include <string.h>

#include "variants/arena.h"
#include "variants/firestorm/tiles.h"

enum { CELLS_PER_THREAD = 1 << 17 };

typedef struct {
    Tiles tiles;
    const TilesKernel *kernel;
    const FirestormInstance *instance;
    uint32_t parts;
} State;

/* Copies from rows to tiles, or back. */
static inline void regroup(uint8_t *to, const uint8_t *from, size_t side, bool into_tiles) {
    const size_t across = (side + TILE_SIDE - 1) / TILE_SIDE;
    for (size_t row = 0; row < side; row++) {
        for (size_t tile = 0; tile < across; tile++) {
            const size_t in_rows = row * side + tile * TILE_SIDE;
            const size_t in_tiles =
                (row / TILE_SIDE * across + tile) * TILE_CELLS + row % TILE_SIDE * TILE_SIDE;
            uint8_t *target = to + (into_tiles ? in_tiles : in_rows);
            const uint8_t *source = from + (into_tiles ? in_rows : in_tiles);
            if (side >= TILE_SIDE) {
                memcpy(target, source, TILE_SIDE); /* a constant length makes this one move */
            } else {
                memcpy(target, source, side);
            }
        }
    }
}

static void *create(const Job *job) {
    const uint32_t side = firestorm_side(job->instance);
    const uint32_t across = (side + TILE_SIDE - 1) / TILE_SIDE;
    const size_t stride = tiles_mask_stride(across);
    Arena arena = {0};
    arena_reserve(&arena, sizeof(State));
    const size_t ice = arena_reserve(&arena, (size_t)across * across * TILE_CELLS);
    const size_t masks =
        arena_reserve(&arena, ((across + 2) * stride + MOST_MASK_LANES) * sizeof(uint64_t));
    const size_t spare = arena_reserve(&arena, (size_t)across * across * TILE_CELLS);
    uint8_t *base = arena_open(&arena);
    if (base == NULL) {
        return NULL;
    }
    State *self = (State *)base;
    *self = (State){
        .tiles = {across, 0, base + ice, base + spare, (uint64_t *)(base + masks) + stride},
        .kernel = ISA_PICK(tiles_kernel, job->isa),
        .instance = as_firestorm(job->instance),
        .parts = parallel_parts(job->threads, job->instance->cells / CELLS_PER_THREAD),
    };
    regroup(self->tiles.ice, self->instance->ice, side, true);
    return self;
}

static void advance(void *state, const Steps *casts) {
    State *self = state;
    Tiles *tiles = &self->tiles;
    for (uint32_t cast = casts->first; cast < casts->first + casts->count; cast++) {
        tiles->level = self->instance->levels[cast];
        parallel_run(self->parts, self->kernel->turn, tiles);
        parallel_run(self->parts, self->kernel->melt, tiles);
        uint8_t *turned = tiles->spare;
        tiles->spare = tiles->ice;
        tiles->ice = turned;
    }
}

static Board board(void *state) {
    const State *self = state;
    const uint32_t side = firestorm_side(&self->instance->base);
    regroup(self->tiles.spare, self->tiles.ice, side, false);
    return (Board){side, self->tiles.spare};
}

const Rotation rotation_simd = {create, advance, board, arena_free};
