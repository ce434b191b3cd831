/* The variants of firestorm, and which of them is the fastest on an input. Most are pairs: each
 * rotation with each blob search. */
#include "variants/solvers.h"
#include "variants/firestorm/bit_tiles.h"
#include "variants/firestorm/pair.h"

#define ROTATIONS(ROTATION)                                                                        \
    ROTATION(rotation_copy, "copy", false, "turns through a scratch block")                        \
    ROTATION(rotation_in_place, "in-place", false, "turns by four-way swaps")                      \
    ROTATION(rotation_simd, "simd", true, "turns tiles in vector registers")

/* The number is the largest order that the search takes, or 0. */
#define BLOB_SEARCHES(SEARCH, ...)                                                                 \
    SEARCH(blob_dfs, "dfs", false, 10, "recursive search", __VA_ARGS__)                            \
    SEARCH(blob_bfs, "bfs", false, 0, "search with a queue", __VA_ARGS__)                          \
    SEARCH(blob_runs, "runs", true, 0, "union-find over runs", __VA_ARGS__)

#define VARIANTS(VARIANT)                                                                          \
    VARIANT(firestorm_still_ice) VARIANT(firestorm_lazy_planes) VARIANT(firestorm_no_turns)

#define DEFINE_PAIR(search, search_name, search_vectorized, order, search_summary, rotation,       \
                    rotation_name, rotation_vectorized, rotation_summary)                          \
    extern const Rotation rotation;                                                                \
    extern const BlobSearch search;                                                                \
    static const Variant rotation##_##search = {                                                   \
        .problem = &firestorm_problem,                                                             \
        .name = rotation_name "+" search_name,                                                     \
        .summary = rotation_summary "; " search_summary,                                           \
        .vectorized = (rotation_vectorized) | (search_vectorized),                                 \
        .has_stages = !(rotation_vectorized),                                                      \
        .limit = "its recursion would need too deep a stack",                                      \
        .max_size = (order),                                                                       \
        .create = pair_create,                                                                     \
        .advance = pair_advance,                                                                   \
        .answer = pair_answer,                                                                     \
        .snapshot = pair_snapshot,                                                                 \
        .destroy = pair_destroy,                                                                   \
        .parts = &(const Pair){&(rotation), &(search)},                                            \
    };
#define DEFINE_PAIRS(...) BLOB_SEARCHES(DEFINE_PAIR, __VA_ARGS__)
#define LIST_PAIR(search, name, vectorized, order, summary, rotation, ...) &rotation##_##search,
#define LIST_PAIRS(...) BLOB_SEARCHES(LIST_PAIR, __VA_ARGS__)

ROTATIONS(DEFINE_PAIRS)
VARIANTS(DECLARE_VARIANT)
DECLARE_VARIANT(firestorm_reference)
DECLARE_VARIANT(firestorm_codetree_reference)
extern const Catalogue firestorm_catalogue;

/* On a board of up to 16 x 16, a cast on bit planes is the slower one, because it always works on
 * 64 x 64 cells. It still wins if the board is bare for most of the casts. That takes a number of
 * casts in proportion to the mean amount of ice; the factors are measured. */
static bool bare_for_long(const FirestormInstance *board, Isa isa) {
    const uint32_t casts_per_ice = isa == ISA_SCALAR ? 40 : 3 * (board->base.size + 1);
    uint32_t total = 0;
    for (size_t cell = 0; cell < board->base.cells; cell++) {
        total += board->ice[cell];
    }
    return board->base.steps > 2 * BORROW_PERIOD + (total * casts_per_ice >> 2 * board->base.size);
}

/* On many tiles, `lazy-planes` takes a measured number of casts to repay its extra planes. The
 * casts that repay the tables of `no-turns` are an estimate, from counts of instructions. */
static const Variant *fastest_on_planes(const Instance *instance, Isa isa) {
    if (instance->size > BIT_TILE_DIGITS) {
        return instance->steps >= 8 ? &firestorm_lazy_planes : &firestorm_still_ice;
    }
    if (isa == ISA_AVX512 && instance->steps >= 32) {
        return &firestorm_no_turns;
    }
    return &firestorm_lazy_planes;
}

/* The sizes are the measured ones at which one variant overtakes another. */
static const Variant *fastest(const Instance *instance, Isa isa) {
    const uint32_t order = instance->size;
    if (instance->steps > 0 && (order > 4 || bare_for_long(as_firestorm(instance), isa))) {
        return fastest_on_planes(instance, isa);
    }
    if (order <= (isa == ISA_SCALAR ? 2 : 1)) {
        return &rotation_in_place_blob_bfs;
    }
    /* Without a cast, nothing repays a change of layout. */
    return instance->steps == 0 ? &rotation_in_place_blob_runs : &rotation_simd_blob_runs;
}

const Solvers firestorm_solvers = {
    (const Variant *const[]){ROTATIONS(LIST_PAIRS) VARIANTS(LIST_VARIANT) NULL}, fastest,
    &firestorm_reference, &firestorm_codetree_reference, &firestorm_catalogue};
