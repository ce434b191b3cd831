/* The rounds of a case's contestants, and which of them count. */
#pragma once

#include "bench/lab/analyze/results.h"

/* Puts each contestant's rounds in order, once each, and takes the times from those that a break
 * split. Fails if a round has two different times. */
bool case_tidy_rounds(CaseResult *case_result, GError **error);

/* Of double: the times of the rounds that have one. */
GArray *contestant_times(const ContestantResult *contestant);

/* The times of a timed contestant's rounds, in rising order. Of more than `most`, which is at least
 * 2, it has that many at even ranks from the first to the last. */
GArray *contestant_spread(const ContestantResult *contestant, guint most);
