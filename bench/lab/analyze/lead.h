/* Finding who is ahead in a compared case. */
#pragma once

#include "bench/lab/analyze/results.h"

Lead lead_find(const CaseResult *case_result);

/* The contestant that a sentence compares the leader with. That is the baseline, or the runner-up
 * if the baseline is itself among those ahead. The case must have a runner-up. */
const ContestantResult *lead_rival(const CaseResult *case_result);
