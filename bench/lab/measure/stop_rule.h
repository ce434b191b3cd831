/* The stop rule decides who takes part in the next round, and when a case is done. It goes by the
 * recorded rows alone, through the code that `compare` uses, so a resumed run goes on as an
 * unbroken one would have. */
#pragma once

#include "bench/lab/analyze/results.h"
#include "bench/lab/plan/case.h"

/* `case_result` has the case's rows so far. `recorded` has those of each contestant, or NULL for
 * one that has none. Sets `wanted` for each contestant, and the round's number from 0. Returns
 * false when the case is done. */
bool stop_rule_next(const Case *bench_case, CaseResult *case_result,
                    ContestantResult *const *recorded, bool *wanted, uint32_t *round);

/* How much a case that stop_rule_next has just looked at would gain from more rounds, for ranking
 * it among others. One in which some time still lacks an interval comes first. */
double stop_rule_doubt(const CaseResult *case_result);

/* The seconds that the case's rounds have taken so far. */
double stop_rule_seconds(const CaseResult *case_result);
