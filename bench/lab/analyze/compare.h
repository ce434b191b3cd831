/* Gives the contestants of each case their times, and their speed-ups over one another. */
#pragma once

#include "bench/lab/analyze/speedup.h"

/* Compares every case. `baseline` names the contestant that the others are compared with, and the
 * cases in which that one has no time are moved to `left_out`. With NULL or "baseline", each case
 * uses its own. */
bool results_compare(Results *results, const char *baseline, GError **error);

/* The same for one case, but without finding its lead. The case may gain rows and be compared
 * again, as it is between the rounds of a run. `known` may be NULL if the case names its
 * baseline. */
bool case_compare(CaseResult *case_result, const char *baseline, KnownVariant *known,
                  GError **error);
