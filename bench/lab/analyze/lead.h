/* Finding who is ahead in a compared case. */
#pragma once

#include "bench/lab/analyze/results.h"

/* lead_find looks only at the run that the case's baseline is from. */
Lead lead_find(const CaseResult *case_result);
Lead lead_find_in_run(const CaseResult *case_result, const RunInfo *run);

/* Whether it is among those ahead. */
bool lead_includes(const Lead *lead, const ContestantResult *one);

/* The contestant that a sentence compares the leader with. That is the baseline, or the runner-up
 * if the baseline is itself among those ahead. The case must have a runner-up. */
const ContestantResult *lead_rival(const CaseResult *case_result);
