/* A hunt in a contest package. It starts from the cases on which the subject is slowest, and tries
 * their generators with other seeds. Where a validator can tell what is valid, it also changes
 * their numbers. */
#pragma once

#include "bench/tools/hunt/candidates.h"

/* Runs the subject on every case, and sets the hunt's `cases` and `may_change_numbers`. */
bool package_hunt_prepare(Hunt *hunt, const Subject *subject, GError **error);

/* As in candidates.h. A change that gives no valid input adds nothing. */
bool package_hunt_add_starts(const Hunt *hunt, GPtrArray *batch, GError **error);
bool package_hunt_add_change(const Hunt *hunt, const Candidate *best, Random *random,
                             GPtrArray *batch, GError **error);

/* What to add to generators.yaml for the hunt's best input, which is no case yet. A new string. */
char *package_hunt_line(const Hunt *hunt);
