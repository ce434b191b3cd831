/* From an input that fails to the smallest that still does. */
#pragma once

#include "bench/judge/test_set.h"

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

/* Replaces the instance by simpler ones that still fail, for about `seconds` at most. */
bool failing_shrink(Failing *failing, StillFails *still_fails, void *context, double seconds,
                    GError **error);
