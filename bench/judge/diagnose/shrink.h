/* From an input that fails to the smallest that still does. */
#pragma once

#include "bench/judge/check/test_set.h"

/* The first input that failed. `instance` is NULL if none did. */
typedef struct {
    Instance *instance;
    const char *found_on; /* the name of its Test */
    guint passed;
    bool shrunk;
} Failing;

/* Whether a candidate still shows the fault. Setting `error` ends the shrinking. */
typedef bool StillFails(void *context, const Instance *candidate, GError **error);

/* Takes a copy of the input, in place of any that it has. */
void failing_record(Failing *failing, const Instance *instance, const char *found_on);

/* Shrinking is bounded by a count, so that it ends on the same input on every machine. */
typedef struct {
    guint tries;
    uint64_t largest_work; /* a candidate of this much work counts as a hundred tries more */
} ShrinkBudget;

/* Replaces the instance by simpler ones that still fail. Only a subject that is slow even on the
 * smallest inputs meets the other bound, of a minute. */
bool failing_shrink(Failing *failing, StillFails *still_fails, void *context, ShrinkBudget budget,
                    GError **error);
