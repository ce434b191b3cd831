/* The variants of tanks, and which of them is the fastest on an input. */
#include "variants/solvers.h"

#define VARIANTS(VARIANT) VARIANT(tanks_grid) VARIANT(tanks_plan) VARIANT(tanks_simd)

VARIANTS(DECLARE_VARIANT)
DECLARE_VARIANT(tanks_reference)
extern const Catalogue tanks_catalogue;

/* The size is the measured one at which `simd` overtakes `plan`. */
static const Variant *fastest(const Instance *instance, Isa isa) {
    (void)isa;
    return instance->size <= 4 ? &tanks_plan : &tanks_simd;
}

const Solvers tanks_solvers = {(const Variant *const[]){VARIANTS(LIST_VARIANT) NULL}, fastest,
                               &tanks_reference, NULL, &tanks_catalogue};
