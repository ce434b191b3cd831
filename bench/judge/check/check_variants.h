/* Putting gridlab's own variants through a test set. */
#pragma once

#include "bench/core/subject/outcome.h"
#include "bench/judge/diagnose/shrink.h"

typedef struct {
    Failing failing;
    Outcome outcome;    /* it names the variant */
    guint beyond_limit; /* inputs that some variant left out, as its `max_size` says it does */
    guint slow;         /* inputs that took too long to be played again, many steps at once */
} VariantCheck;

/* Compares every variant, on each instruction set, with the reference: after every step, and again
 * advancing many steps at once. Each input gets a process of its own. */
bool check_variants(const GPtrArray *tests, VariantCheck *check, GError **error);
