/* Finding who is ahead in a compared case. */
#pragma once

#include "bench/lab/analyze/results.h"

Lead lead_find(const CaseResult *case_result);

/* What to set the quickest against, in a case with a runner-up: the baseline, unless that is ahead
 * itself. */
const ContestantResult *lead_rival(const CaseResult *case_result);
