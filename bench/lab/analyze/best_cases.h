/* The cases that stand for their problems. */
#pragma once

#include "bench/lab/analyze/results.h"

/* Of compared results: for each problem, the CaseResult that shows its fastest variant best, unless
 * a parameter decides which that is. */
GPtrArray *best_cases_list(const Results *results);

/* The case of another workload on which the winner of `best` is shown to lose by the most; or NULL.
 */
const CaseResult *best_case_exception(const Results *results, const CaseResult *best);
