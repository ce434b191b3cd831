/* The variants of trees, and which of them is the fastest on an input. */
#include "variants/solvers.h"
#include "engine/trees/trees.h"

#define VARIANTS(VARIANT)                                                                          \
    VARIANT(trees_vector_insert)                                                                   \
    VARIANT(trees_deque)                                                                           \
    VARIANT(trees_age_buckets)                                                                     \
    VARIANT(trees_active_cells)                                                                    \
    VARIANT(trees_simd)                                                                            \
    VARIANT(trees_skip_repeats)

VARIANTS(DECLARE_VARIANT)
DECLARE_VARIANT(trees_reference)

/* Trees last only where there is feed. With under 1% of such cells, most lanes would idle. */
static bool mostly_barren(const TreesInstance *field) {
    const size_t side = field->base.size;
    size_t fertile = 0;
    for (size_t row = 0; row < side && fertile * 100 < side * side; row++) {
        uint32_t in_row = 0;
        for (size_t column = 0; column < side; column++) {
            in_row += field->feed[row * side + column] > 0;
        }
        fertile += in_row;
    }
    return fertile * 100 < side * side;
}

/* The size is where the lines cross in the `scaling` suite. */
static const Variant *fastest(const Instance *instance, Isa isa) {
    (void)isa;
    if (instance->size <= 2) {
        return &trees_age_buckets;
    }
    return mostly_barren(as_trees(instance)) ? &trees_active_cells : &trees_skip_repeats;
}

const Solvers trees_solvers = {(const Variant *const[]){VARIANTS(LIST_VARIANT) NULL}, fastest,
                               &trees_reference};
