/* The cases that stand for their problems. */
#pragma once

#include "bench/analyze/results.h"

/* Of compared results: for each problem, the CaseResult that shows its fastest variant best, unless
 * a parameter decides which that is. */
GPtrArray *best_cases_list(const Results *results);
