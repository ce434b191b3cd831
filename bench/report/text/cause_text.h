/* Why one contestant is slower than another: in plain words first, and then in counts. Each
 * function returns a new string. */
#pragma once

#include "bench/lab/analyze/results.h"

/* Of a case whose winner and runner-up have counts: "Why: copy moves each cell twice, so it does
 * more work. On small blocks it takes 2.10× as long as in place, and runs 2.22× the instructions."
 * NULL if the case is NULL. */
char *cause_describe(const CaseResult *case_result);

/* For a title: "copy takes 2.10× as long as in place: it does more work". Both must have counts. */
char *cause_in_short(const ContestantResult *loser, const ContestantResult *winner, double ratio);
