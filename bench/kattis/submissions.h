/* A package's submissions, and what is expected of each. */
#pragma once

#include "bench/kattis/package.h"

/* Fills in the package's entries. */
bool submissions_read(Package *package, GError **error);

void entry_free(PackageEntry *entry);

/* Whether it is meant to pass, and can run here. */
static inline bool entry_is_solution(const PackageEntry *entry) {
    return expectation_is_accepted(entry->expected) && entry->source->skip_reason == NULL;
}
