/* The variants of tanks, and which of them is the fastest on an input. */
#include "variants/solvers.h"

#define VARIANTS(VARIANT)                                                                          \
    VARIANT(tanks_grid) VARIANT(tanks_plan) VARIANT(tanks_simd) VARIANT(tanks_permute)

VARIANTS(DECLARE_VARIANT)
DECLARE_VARIANT(tanks_reference)
extern const Catalogue tanks_catalogue;

/* The sizes are the measured ones at which one variant overtakes another. `permute` gains only
 * from wide vectors: with 16 bytes, portable C is slower than `simd`, and NEON is not measured. */
static const Variant *fastest(const Instance *instance, Isa isa) {
    const uint32_t count = instance->size;
    const uint32_t fewest = isa == ISA_AVX512 ? 8 : 28;
    if (isa >= ISA_AVX2 && count >= fewest && count <= tanks_permute.max_size) {
        return &tanks_permute;
    }
    return count <= 4 ? &tanks_plan : &tanks_simd;
}

const Solvers tanks_solvers = {(const Variant *const[]){VARIANTS(LIST_VARIANT) NULL}, fastest,
                               &tanks_reference, NULL, &tanks_catalogue};
