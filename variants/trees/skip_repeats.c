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
 * keeps growing older. It takes the time of `simd`, plus the hashes.
 *
 * `planes-or-lists` does the same, but a small field moves to the lists of `cohort-lists` once its
 * planes have become the slower layout. A checkpoint is in the layout of its year, and matches only
 * in that one. That can only delay a match: the layout follows from the years before, so it comes
 * to repeat when they do. */
#include "variants/trees/checkpoint.h"
#include "variants/trees/layouts.h"
#include "variants/trees/readout.h"

enum {
    /* Any period is found, as its least common multiple with this. Most periods divide 24, and it
     * is two whole passes of sweep.c. */
    YEARS_PER_LOOK = 24,
    HASH_SLOTS = 256,
    FEWEST_ROWS_TO_SORT = 8, /* which take 3 vectors of 32 lanes */
    /* A young forest has many ages even if it will soon settle down to a few. */
    FIRST_YEAR_TO_MOVE = 2 * YEARS_PER_LOOK,
};

extern const Variant trees_planes_or_lists;

typedef struct {
    Layouts layouts; /* its forest's `year` counts only the years played */
    bool may_move;   /* to the lists */
    uint32_t skipped;
    uint32_t period;                           /* 0 until one is proved */
    uint32_t checkpoint_year, checkpoint_hash; /* the year is 0 before the first */
    bool checkpoint_in_lists;
    Checkpoint saved_planes;
    Lists *saved_lists;
    /* The last hash that fell in each slot. One that is overwritten only delays a checkpoint. */
    uint32_t hashes[HASH_SLOTS];
} State;

static void *create(const Job *job) {
    State *self = calloc(1, sizeof *self);
    if (self == NULL || (self->layouts.forest = forest_create(job)) == NULL) {
        free(self);
        return NULL;
    }
    self->may_move = job->variant == &trees_planes_or_lists;
    /* Only AVX-512 permutes cheaply, and a sort gains little unless there are several vectors. */
    self->layouts.sorts = job->isa == ISA_AVX512 && job->instance->size >= FEWEST_ROWS_TO_SORT;
    return self;
}

static void destroy(void *state) {
    State *self = state;
    layouts_free(&self->layouts);
    free(self->saved_planes.food.items);
    free(self->saved_planes.trees.items);
    lists_free(self->saved_lists);
    free(self);
}

static uint32_t hash_trees(const Layouts *layouts) {
    const Isa isa = layouts->forest->job.isa;
    if (layouts->in_lists) {
        return ISA_PICK(lists_kernel, isa)->hash(layouts->lists);
    }
    return ISA_PICK(checkpoint_kernel, isa)->hash(layouts->forest);
}

static bool matches_checkpoint(const State *self) {
    const Layouts *layouts = &self->layouts;
    const Isa isa = layouts->forest->job.isa;
    if (self->checkpoint_year == 0 || self->checkpoint_in_lists != layouts->in_lists) {
        return false;
    }
    if (layouts->in_lists) {
        return ISA_PICK(lists_kernel, isa)->matches(self->saved_lists, layouts->lists);
    }
    return ISA_PICK(checkpoint_kernel, isa)->matches(&self->saved_planes, layouts->forest);
}

/* Returns false when memory runs out, as the next two do. */
static bool save_checkpoint(State *self) {
    Forest *forest = self->layouts.forest;
    self->checkpoint_year = forest->year;
    self->checkpoint_in_lists = self->layouts.in_lists;
    forest->lanes.note_seeded = true; /* the lists always note it, and pass it on */
    if (!self->layouts.in_lists) {
        return ISA_PICK(checkpoint_kernel, forest->job.isa)->save(&self->saved_planes, forest);
    }
    if (self->saved_lists == NULL && (self->saved_lists = lists_new()) == NULL) {
        return false;
    }
    lists_save(self->saved_lists, self->layouts.lists);
    return true;
}

/* Sets `period` if the checkpoint's year has come again. */
static bool look_for_repeat(State *self) {
    Forest *forest = self->layouts.forest;
    const uint32_t hash = hash_trees(&self->layouts);
    if (hash == self->checkpoint_hash && matches_checkpoint(self)) {
        self->period = forest->year - self->checkpoint_year;
        forest->lanes.note_seeded = false;
        return true;
    }
    const bool seen = self->hashes[hash % HASH_SLOTS] == hash;
    self->hashes[hash % HASH_SLOTS] = hash;
    const bool time_to_gain = forest->job.instance->steps - forest->year >= 2 * YEARS_PER_LOOK;
    if (seen && time_to_gain && forest->year >= 2 * self->checkpoint_year) {
        self->checkpoint_hash = hash;
        return save_checkpoint(self);
    }
    return true;
}

/* The planes cost about the same for each age in each tile, and an outlier as much as four of
 * those. The lists cost by the field's size, and far less by its trees. The numbers are measured.
 * A field does not move back by choice, so it moves only for a clear gain. */
static bool lists_would_pay(const Forest *forest) {
    const Lanes *lanes = &forest->lanes;
    uint32_t planes_cost = 0;
    for (uint32_t index = 0; index < lanes->tile_count; index++) {
        const Tile *tile = &lanes->tiles[index];
        planes_cost += count_bits(tile->ages) + 4 * count_bits(tile->awake);
    }
    const uint32_t lists_cost = 2 + forest->job.instance->size * lanes->stride / 6;
    return forest->year >= FIRST_YEAR_TO_MOVE && planes_cost > lists_cost;
}

/* What is done every YEARS_PER_LOOK years. `years_left` are those of this call to `advance`. */
static bool look(State *self, uint32_t years_left) {
    Layouts *layouts = &self->layouts;
    const bool could_move = self->may_move && !layouts->in_lists && years_left >= YEARS_PER_LOOK;
    if (could_move && lists_would_pay(layouts->forest) && !layouts_try_lists(layouts)) {
        return false;
    }
    return look_for_repeat(self);
}

static gridlab_status advance(void *state, Steps *years) {
    State *self = state;
    const Forest *forest = self->layouts.forest;
    uint32_t left = years->count;
    while (self->period == 0 && left > 0) {
        const uint32_t count = min_u32(left, YEARS_PER_LOOK - forest->year % YEARS_PER_LOOK);
        left -= count;
        if (!layouts_play(&self->layouts, count) ||
            (forest->year % YEARS_PER_LOOK == 0 && !look(self, left))) {
            return GRIDLAB_NO_MEMORY;
        }
    }
    const uint32_t rest = self->period > 0 ? left % self->period : 0;
    years->skipped = left - rest;
    self->skipped += years->skipped;
    const bool fits = layouts_play(&self->layouts, rest) && layouts_update_forest(&self->layouts);
    return fits ? GRIDLAB_OK : GRIDLAB_NO_MEMORY;
}

static void snapshot(const void *state, Snapshot *out) {
    const State *self = state;
    const Forest *forest = self->layouts.forest;
    const TreesInstance *instance = as_trees(forest->job.instance);
    for (size_t cell = 0; cell < instance->base.cells; cell++) {
        const size_t lane = cell + cell / instance->base.size;
        const Tile *tile = &forest->lanes.tiles[lane / TILE_LANES];
        const bool idle = (tile->seeded >> lane % TILE_LANES & 1) == 0;
        readout_cell(forest, lane, idle ? self->skipped * instance->feed[cell] : 0, out);
    }
}

/* The gauges read only cells with trees, so the food of idle cells does not matter to them. */
#define SKIPPING_VARIANT                                                                           \
    .problem = &trees_problem, .vectorized = true, .create = create, .advance = advance,           \
    .answer = layouts_answer, .snapshot = snapshot, .destroy = destroy,                            \
    .raise_peak = layouts_raise_peak

const Variant trees_skip_repeats = {
    .name = "skip-repeats",
    .summary = "simd, but it skips the years that repeat",
    SKIPPING_VARIANT,
};

const Variant trees_planes_or_lists = {
    .name = "planes-or-lists",
    .summary = "skip-repeats, but a field of many ages moves to cohort-lists",
    .limit = TOO_WIDE_FOR_LISTS,
    .max_size = LISTS_MAX_SIDE,
    SKIPPING_VARIANT,
};
