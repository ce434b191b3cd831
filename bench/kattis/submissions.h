/* A package's submissions, and what is expected of each. */
#pragma once

#include "bench/kattis/package.h"

/* Fills in the package's entries. */
bool submissions_read(Package *package, GError **error);

void entry_free(PackageEntry *entry);

/* Whether the submission is meant to pass every case, and can run here. */
static inline bool entry_is_solution(const PackageEntry *entry) {
    return expectation_is_accepted(entry->expected) && entry->source->skip_reason == NULL;
}

/* Whether a time limit that the package does not state is derived from the submission's time. */
static inline bool entry_sets_limit(const PackageEntry *entry) {
    return entry->expected.bound == LIMIT_LOWER_BOUND && entry->source->skip_reason == NULL;
}
