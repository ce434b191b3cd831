/* Who takes part in the next round. It goes by the recorded rows alone, through the code that
 * `compare` uses, so a resumed run goes on as an unbroken one would have. */
#pragma once

#include "bench/lab/analyze/results.h"
#include "bench/lab/plan/case.h"

/* `recorded` has the rows of each contestant, or NULL for one that has none, and `case_result` is
 * theirs. Sets `wanted` for each, and the round's number from 0. False when the case is done. */
bool stop_rule_next(const Case *bench_case, CaseResult *case_result,
                    ContestantResult *const *recorded, bool *wanted, uint32_t *round);

/* The seconds that the case's rounds have taken so far. */
double stop_rule_seconds(const CaseResult *case_result);
