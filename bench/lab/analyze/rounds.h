/* The rounds of a case's contestants, and which of them count. */
#pragma once

#include "bench/lab/analyze/results.h"

/* Sorts each contestant's rounds, and drops repeated ones. It also discards the times of any round
 * that was interrupted and then finished by --resume. Fails if a round has two different times. */
bool case_tidy_rounds(CaseResult *case_result, GError **error);

/* Of double: the times of the rounds that have one. */
GArray *contestant_times(const ContestantResult *contestant);

/* Of double: the times of a timed contestant's rounds, from the shortest to the longest. If there
 * are more than `most`, which must be at least 2, it picks that many at even steps, the first and
 * the last among them. */
GArray *contestant_spread(const ContestantResult *contestant, guint most);

/* Of double: the time of each single run of a timed program, from the shortest to the longest. A
 * round that does not list its runs counts as one. */
GArray *contestant_run_times(const ContestantResult *contestant);

/* By how many percent a time lies above the contestant's median. It is negative below it. */
static inline double contestant_percent_from_median(const ContestantResult *contestant,
                                                    double nanoseconds) {
    return 100 * (nanoseconds / contestant->median_ns - 1);
}
