/* Choosing one case of each problem to answer the question "which is the fastest?". */
#pragma once

#include "bench/lab/analyze/results.h"

/* Returns an array with at most one CaseResult for each problem of the compared results. It prefers
 * the kernel timer, then more contestants, then a larger size. A problem whose winner depends on a
 * parameter gets none. */
GPtrArray *best_cases_list(const Results *results);

/* Of the cases of other workloads, the one in which the winner of `best` is shown to lose by the
 * most. NULL if it loses in none. */
const CaseResult *best_case_exception(const Results *results, const CaseResult *best);
