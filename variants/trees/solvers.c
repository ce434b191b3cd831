/* The variants of trees, and which of them is the fastest on an input. */
#include "variants/solvers.h"
#include "engine/trees/trees.h"

#define VARIANTS(VARIANT)                                                                          \
    VARIANT(trees_vector_insert)                                                                   \
    VARIANT(trees_no_sort)                                                                         \
    VARIANT(trees_no_front_erase)                                                                  \
    VARIANT(trees_no_front_insert)                                                                 \
    VARIANT(trees_deque)                                                                           \
    VARIANT(trees_age_buckets)                                                                     \
    VARIANT(trees_active_cells)                                                                    \
    VARIANT(trees_simd)                                                                            \
    VARIANT(trees_skip_repeats)                                                                    \
    VARIANT(trees_cohort_lists)                                                                    \
    VARIANT(trees_sorted_lists)                                                                    \
    VARIANT(trees_planes_or_lists)

VARIANTS(DECLARE_VARIANT)
DECLARE_VARIANT(trees_reference)
extern const Catalogue trees_catalogue;

/* The numbers here are where the lines cross, with vector instructions and without. */
typedef struct {
    uint32_t years_for_buckets[4]; /* by N: up to this many, a tile is too much for so few cells */
    uint32_t fertile_per_mille;    /* with fewer cells that get food, most lanes would idle */
    uint32_t years_to_skip;        /* what a mostly barren field needs to repay its lanes */
} Crossings;

static const Crossings with_vectors = {{0, 1000, 0, 0}, 6, 60};
static const Crossings without_vectors = {{0, 1200, 300, 48}, 50, 150};

/* A repeat is proposed in year 48 and proved in year 72 at the soonest. */
enum { FEWEST_YEARS_TO_SKIP = 96 };

/* Trees last only where there is feed. A field that is mostly without it suits `active-cells`,
 * unless it has the time to repeat. A lone tree lives about two years for each unit of feed, and
 * no year repeats while it does. */
static bool suits_active_cells(const TreesInstance *field, const Crossings *crossings) {
    const size_t side = field->base.size;
    const size_t enough = side * side * crossings->fertile_per_mille;
    size_t fertile = 0;
    uint32_t richest = 0;
    for (size_t row = 0; row < side && fertile * 1000 < enough; row++) {
        const uint16_t *feed = field->feed + row * side;
        uint16_t in_row = 0;
        uint16_t richest_in_row = 0;
        for (size_t column = 0; column < side; column++) {
            in_row = (uint16_t)(in_row + (feed[column] > 0));
            richest_in_row = feed[column] > richest_in_row ? feed[column] : richest_in_row;
        }
        fertile += in_row;
        richest = max_u32(richest, richest_in_row);
    }
    return fertile * 1000 < enough && field->base.steps < crossings->years_to_skip + 2 * richest;
}

static const Variant *fastest(const Instance *instance, Isa isa) {
    const Crossings *crossings = isa == ISA_SCALAR ? &without_vectors : &with_vectors;
    if (instance->size < COUNT_OF(crossings->years_for_buckets) &&
        instance->steps <= crossings->years_for_buckets[instance->size]) {
        return &trees_age_buckets;
    }
    if (suits_active_cells(as_trees(instance), crossings)) {
        return &trees_active_cells;
    }
    if (instance->steps < FEWEST_YEARS_TO_SKIP) {
        return &trees_simd;
    }
    return instance->size <= trees_planes_or_lists.max_size ? &trees_planes_or_lists
                                                            : &trees_skip_repeats;
}

const Solvers trees_solvers = {(const Variant *const[]){VARIANTS(LIST_VARIANT) NULL}, fastest,
                               &trees_reference, NULL, &trees_catalogue};
