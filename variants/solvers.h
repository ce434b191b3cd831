/* All the ways to solve one problem. Each variants/PROBLEM/solvers.c defines one such table. */
#pragma once

#include "variants/misreading.h"
#include "variants/variant.h"

typedef struct {
    const Variant *const *variants; /* the baseline first; ends with NULL */

    /* Optional. The variant that `fastest` stands for; without it, the last of the list. */
    const Variant *(*fastest)(const Instance *instance, Isa isa);

    /* Optional. It settles answers and never races, so it must share no code with the variants.
     * Without it, the baseline settles them. */
    const Variant *reference;
    /* Optional. The same by CodeTree's rules, where those differ. */
    const Variant *codetree_reference;
    /* Optional. Without it, `check` names no misread rule. */
    const Catalogue *catalogue;
} Solvers;

/* For a list of variants that is written once, as a macro, and used twice. */
#define DECLARE_VARIANT(symbol) extern const Variant symbol;
#define LIST_VARIANT(symbol) &(symbol),
