/* Searching for the input on which a subject takes longest. */
#pragma once

#include "bench/tools/hunt/hunt.h"

/* Fills in the Hunt's `best`, `tries`, and `best_value` in nanoseconds. If the subject fails on an
 * input, the search ends with that one as `best`, and `outcome` says how. */
bool time_hunt_run(Hunt *hunt, const Subject *subject, Outcome *outcome, GError **error);
