/* `simd`, but it skips the years that repeat.
 *
 * Idea. A year depends only on the state before it. So if year 120 starts as year 96 did, then so
 * do years 144, 168 and so on, and of the 880 years left to year 1,000 only 880 % 24 = 16 need to
 * be played.
 *
 * Finding the repeat. To copy or compare a whole forest is slow, so a hash says when to try:
 *
 *     year 24, 48, 72   hash the trees, and remember the hash
 *     year 96           a hash seen before: save an exact copy, the checkpoint
 *     year 120          the checkpoint's hash: compare with the copy, cell by cell
 *
 * Only that comparison decides. If it fails, the years go on, and the checkpoint is replaced once
 * the forest is twice as old. So a misleading hash costs at most 12 copies in 100,000 years, and
 * the gap between copies outgrows any period.
 *
 * Idle cells. A cell that no seedling reaches gains food for ever, so strictly such a forest never
 * repeats. But nothing reads that food. If no seedling fell on a cell between the two years, and
 * its trees are the same, then it has none (they would have aged), and it will stay idle in every
 * later period. Its food is left out of the comparison, and the skipped winters are added when it
 * is read. It is not enough that a cell is bare in both years: seedlings may have lived and died in
 * between, and with more food they would do better. So the kernel notes where they fall.
 *
 * Worst case. A forest that does not repeat within its years, such as one with a lone tree that
 * keeps growing older. It takes the time of `simd`, plus the hashes. */
#include "variants/trees/checkpoint.h"
#include "variants/trees/readout.h"

enum {
    /* Any period is found, as its least common multiple with this. Most periods divide 24, and it
     * is two whole passes of sweep.c. */
    YEARS_PER_LOOK = 24,
    HASH_SLOTS = 256,
};

typedef struct {
    Forest *forest; /* its `year` counts only the years played */
    uint32_t skipped;
    uint32_t period; /* 0 until one is proved */
    Checkpoint checkpoint;
    uint32_t checkpoint_hash;
    /* The last hash that fell in each slot. One that is overwritten only delays a checkpoint. */
    uint32_t hashes[HASH_SLOTS];
} State;

static void *create(const Job *job) {
    State *self = calloc(1, sizeof *self);
    if (self != NULL && (self->forest = forest_create(job)) == NULL) {
        free(self);
        return NULL;
    }
    return self;
}

static void destroy(void *state) {
    State *self = state;
    forest_destroy(self->forest);
    free(self->checkpoint.food.items);
    free(self->checkpoint.trees.items);
    free(self);
}

/* Sets `period` if the checkpoint's year has come again. Returns false when memory runs out. */
static bool look_for_repeat(State *self) {
    Forest *forest = self->forest;
    const CheckpointKernel *kernel = ISA_PICK(checkpoint_kernel, forest->job.isa);
    const uint32_t hash = kernel->hash(forest);
    if (self->checkpoint.year > 0 && hash == self->checkpoint_hash &&
        kernel->matches(&self->checkpoint, forest)) {
        self->period = forest->year - self->checkpoint.year;
        forest->lanes.note_seeded = false;
        return true;
    }
    const bool seen = self->hashes[hash % HASH_SLOTS] == hash;
    self->hashes[hash % HASH_SLOTS] = hash;
    const bool time_to_gain = forest->job.instance->steps - forest->year >= 2 * YEARS_PER_LOOK;
    if (seen && time_to_gain && forest->year >= 2 * self->checkpoint.year) {
        self->checkpoint_hash = hash;
        return kernel->save(&self->checkpoint, forest);
    }
    return true;
}

static gridlab_status advance(void *state, Steps *years) {
    State *self = state;
    Forest *forest = self->forest;
    uint32_t left = years->count;
    while (self->period == 0 && left > 0) {
        const uint32_t count = min_u32(left, YEARS_PER_LOOK - forest->year % YEARS_PER_LOOK);
        left -= count;
        if (!forest_play(forest, count) ||
            (forest->year % YEARS_PER_LOOK == 0 && !look_for_repeat(self))) {
            return GRIDLAB_NO_MEMORY;
        }
    }
    const uint32_t rest = self->period > 0 ? left % self->period : 0;
    years->skipped = left - rest;
    self->skipped += years->skipped;
    return forest_play(forest, rest) ? GRIDLAB_OK : GRIDLAB_NO_MEMORY;
}

static bool answer(const void *state, gridlab_answer *result) {
    return readout_answer(((const State *)state)->forest, result);
}

static void snapshot(const void *state, Snapshot *out) {
    const State *self = state;
    const TreesInstance *instance = as_trees(self->forest->job.instance);
    for (size_t cell = 0; cell < instance->base.cells; cell++) {
        const size_t lane = cell + cell / instance->base.size;
        const Tile *tile = &self->forest->lanes.tiles[lane / TILE_LANES];
        const bool idle = (tile->seeded >> lane % TILE_LANES & 1) == 0;
        readout_cell(self->forest, lane, idle ? self->skipped * instance->feed[cell] : 0, out);
    }
}

/* The gauges read only cells with trees, so the food of idle cells does not matter to them. */
static void raise_peak(const void *state, uint32_t gauge, uint64_t *peak) {
    readout_raise_peak(((const State *)state)->forest, gauge, peak);
}

const Variant trees_skip_repeats = {
    .problem = &trees_problem,
    .name = "skip-repeats",
    .summary = "simd, but it skips the years that repeat",
    .vectorized = true,
    .create = create,
    .advance = advance,
    .answer = answer,
    .snapshot = snapshot,
    .destroy = destroy,
    .raise_peak = raise_peak,
};
