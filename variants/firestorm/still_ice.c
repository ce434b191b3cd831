/* Firestorm without moving the ice.
 *
 * A cast moves every cell, but the melt asks only one thing of a neighbour: has it any ice? So the
 * amounts stay where the input put them, at home, and only that one bit travels. Each cast:
 *
 *     1. adds its level to the turns so far, which are one small value (turns.h);
 *     2. turns the bits "has ice" from home to where the cells are now;
 *     3. finds, with bit logic, the cells that have fewer than three neighbours with ice;
 *     4. turns that mask back, and subtracts it from the amounts at home.
 *
 * For example, after casts that add up to a quarter turn of a whole 4 x 4 board:
 *
 *     at home     has ice     2. turned    3. melts     4. back     at home
 *     5 5 5 5     1 1 1 1     0 1 1 1      0 1 0 1      1 0 0 1     4 5 5 4
 *     5 5 5 5     1 1 1 1     0 1 1 1      0 0 0 0      0 0 0 0     5 5 5 5
 *     5 5 5 5     1 1 1 1     0 1 1 1      0 0 0 0      1 0 0 1     4 5 5 4
 *     0 0 0 0     0 0 0 0     0 1 1 1      0 1 0 1      0 0 0 0     0 0 0 0
 *
 * With a bit for each cell, one instruction works on 256 cells. The total ice does not depend on
 * where the cells are, and the largest blob needs only the bits of step 2.
 *
 * This file runs the casts. Read bit_tiles.h for the layout and bit_tiles_kernel.c for steps 2 to
 * 4. planes_kernel.c converts to and from the layout. Two more variants build on this one:
 * lazy_kernel.c makes the subtraction cheaper, and no_turns_kernel.c then drops both turns. */
#include "variants/arena.h"
#include "variants/firestorm/bit_tiles.h"
#include "variants/firestorm/runs.h"

enum { TILES_PER_THREAD = 128 };

/* What sets the three variants apart. */
typedef struct {
    bool lazy, turns_nothing;
} Method;

typedef struct {
    BitTiles tiles;
    Isa isa;
    const BitTilesKernel *kernel;
    CastAlone *cast_alone;
    uint32_t parts;
    bool part_is_bare[PARALLEL_MAX_PARTS];
} State;

static void *create(const Job *job) {
    const uint32_t across = (firestorm_side(job->instance) + BIT_TILE_SIDE - 1) / BIT_TILE_SIDE;
    const size_t count = (size_t)across * across;
    const Method *method = job->variant->parts;
    const size_t lazy_count = method->lazy ? count : 0;
    Arena arena = {0};
    arena_reserve(&arena, sizeof(State));
    const size_t lazy = arena_reserve(&arena, lazy_count * sizeof(LazyIce));
    const size_t low = arena_reserve(&arena, (count - lazy_count) * sizeof(LowIce));
    const size_t high = arena_reserve(&arena, count * sizeof(HighIce));
    const size_t has_ice = arena_reserve(&arena, (count - lazy_count) * sizeof(Bits));
    const size_t turned = arena_reserve(&arena, (count + 1) * sizeof(Bits));
    uint8_t *base = arena_open(&arena);
    if (base == NULL) {
        return NULL;
    }
    State *self = (State *)base;
    *self = (State){
        .tiles = {.instance = as_firestorm(job->instance),
                  .across = across,
                  .lazy = method->lazy ? (LazyIce *)(base + lazy) : NULL,
                  .low = (LowIce *)(base + low),
                  .high = (HighIce *)(base + high),
                  .has_ice = (Bits *)(base + has_ice),
                  .turned = (Bits *)(base + turned),
                  .part_is_bare = self->part_is_bare},
        .isa = job->isa,
        .kernel =
            method->lazy ? ISA_PICK(lazy_kernel, job->isa) : ISA_PICK(bit_tiles_kernel, job->isa),
        .parts = parallel_parts(job->threads, count / TILES_PER_THREAD),
    };
    self->cast_alone = method->turns_nothing ? ISA_PICK(no_turns_kernel, job->isa)->cast_alone
                                             : self->kernel->cast_alone;
    parallel_run(self->parts, ISA_PICK(planes_kernel, job->isa)->load, &self->tiles);
    return self;
}

static bool is_bare(const State *self) {
    bool bare = true;
    for (uint32_t part = 0; part < self->parts; part++) {
        bare &= self->part_is_bare[part];
    }
    return bare;
}

/* A bare board stays bare, however it is turned, so the casts after that are skipped. */
static gridlab_status advance(void *state, Steps *casts) {
    State *self = state;
    BitTiles *tiles = &self->tiles;
    const uint32_t played_before = tiles->casts;
    const uint32_t last = casts->first + casts->count;
    if (tiles->across == 1) {
        self->cast_alone(tiles, last);
    }
    while (tiles->casts < last && !is_bare(self)) {
        tiles->turns = turns_after_cast(tiles->turns, tiles->instance->levels[tiles->casts++]);
        parallel_run(self->parts, self->kernel->begin, tiles);
        parallel_run(self->parts, self->kernel->finish, tiles);
    }
    casts->skipped = casts->count - (tiles->casts - played_before);
    return GRIDLAB_OK;
}

static bool answer(const void *state, gridlab_answer *result) {
    const State *self = state;
    const PlanesKernel *kernel = ISA_PICK(planes_kernel, self->isa);
    BitTiles tiles = self->tiles;
    /* `turned` is scratch between casts. */
    parallel_run(self->parts, self->kernel->turn, &tiles);
    *result = (gridlab_answer){2, {kernel->total_ice(&tiles)}};
    return ISA_PICK(runs_kernel, self->isa)
        ->largest(firestorm_side(&tiles.instance->base), kernel->read_row, &tiles,
                  &result->values[1]);
}

static int32_t read_number(const Bits *planes, uint32_t count, Spot spot) {
    const uint32_t slice = spot.row % 4 * 4 + spot.column % 4;
    const uint32_t bit = spot.column / 4 % 4 * 8 + spot.row / 32 % 2 * 4 + spot.column / 16 % 4;
    uint32_t number = 0;
    for (uint32_t plane = 0; plane < count; plane++) {
        number |= (planes[plane].slices[slice][spot.row / 4 % SLICE_WORDS] >> bit & 1) << plane;
    }
    return (int32_t)number;
}

/* What the low planes add to a cell's ice, less what they have borrowed. */
static int32_t read_low(const BitTiles *tiles, size_t index, Spot spot) {
    if (tiles->lazy == NULL) {
        const LowIce *low = &tiles->low[index];
        return read_number(low->low, LOW_PLANES, spot) -
               (read_number(&low->borrow, 1, spot) << LOW_PLANES);
    }
    int32_t ice = 0;
    for (size_t plane = 0; plane < LOW_PLANES; plane++) {
        const Bits *copies = tiles->lazy[index].low[plane].copies;
        const int32_t digit = read_number(&copies[lazy_copy(tiles->casts, plane)], 1, spot);
        const int32_t owed = digit & ~read_number(&copies[0], 1, spot);
        ice += (digit - 2 * owed) * (1 << plane);
    }
    return ice;
}

static void snapshot(const void *state, Snapshot *out) {
    const BitTiles *tiles = &((const State *)state)->tiles;
    const uint32_t side = firestorm_side(&tiles->instance->base);
    for (uint32_t cell = 0; cell < side * side; cell++) {
        const Spot from = turns_source(tiles->turns, (Spot){cell / side, cell % side});
        const uint32_t index =
            from.row / BIT_TILE_SIDE * tiles->across + from.column / BIT_TILE_SIDE;
        const int32_t high = read_number(tiles->high[index].high, HIGH_PLANES, from);
        snapshot_push(out, (uint32_t)((high << LOW_PLANES) + read_low(tiles, index, from)));
    }
}

#define STILL_VARIANT(variant_name, variant_summary, ...)                                          \
    {                                                                                              \
        .problem = &firestorm_problem, .name = (variant_name), .summary = (variant_summary),       \
        .vectorized = true, .create = create, .advance = advance, .answer = answer,                \
        .snapshot = snapshot, .destroy = arena_free, .parts = &(const Method){__VA_ARGS__},        \
    }

const Variant firestorm_still_ice = STILL_VARIANT(
    "still-ice", "turns one bit per cell and leaves the ice where it is; union-find over runs",
    .lazy = false);
const Variant firestorm_lazy_planes = STILL_VARIANT(
    "lazy-planes", "still-ice, but lowers bit k of the amounts only every 2^k casts", .lazy = true);
const Variant firestorm_no_turns = STILL_VARIANT(
    "no-turns",
    "lazy-planes, but up to 64 x 64 it looks neighbours up and turns nothing; made for AVX-512",
    .lazy = true, .turns_nothing = true);
