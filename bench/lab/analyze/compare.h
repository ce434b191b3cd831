/* Gives the contestants of each case their times, and their speed-ups over one another. */
#pragma once

#include "bench/lab/analyze/speedup.h"

/* With a `baseline`, cases where it has no time are left out; NULL or "baseline" is each case's
 * own. */
bool results_compare(Results *results, const char *baseline, GError **error);

/* The same for one case, which may gain rows and be compared again. `known` may be NULL if the
 * case names its baseline. */
bool case_compare(CaseResult *case_result, const char *baseline, KnownVariant *known,
                  GError **error);
