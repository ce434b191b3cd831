/* The inputs that `check` tries, in order: saved cases, random inputs, then each family. */
#pragma once

#include "bench/support/instances.h"

typedef struct {
    Instance *instance;
    char *name;
} Test;

/* With `within_judge`, no input is outside the judge's limits. Returns an array of Test, or
 * NULL after a failure. */
GPtrArray *test_set_make(const Problem *problem, uint32_t random_inputs, uint64_t seed,
                         bool within_judge, GError **error);

/* A few dozen inputs inside the judge's limits, all of them quick. It may have none. */
GPtrArray *test_set_quick(const Problem *problem, GError **error);
