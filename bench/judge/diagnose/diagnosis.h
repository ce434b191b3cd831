/* From a verdict to what its author needs: the smallest input, the cause and the line. */
#pragma once

#include "bench/judge/check/check_subject.h"

/* The batch has the results before the check's failure, if there is one, and may gain more. Where
 * the answers were right, the sanitizers may still find a failure. */
bool diagnosis_make(Batch *batch, bool whole_inputs, SubjectCheck *check, GError **error);
