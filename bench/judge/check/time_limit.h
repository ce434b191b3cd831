/* Whether a subject is in time, too slow, or does not end.
 *
 * It does not end if its time runs out on a tiny input: one with at most a hundredth of the largest
 * test's work. An input that is not tiny is cut to that few steps, and tried again. */
#pragma once

#include "bench/judge/check/trial.h"

typedef struct {
    double cpu_seconds;    /* the line between in time and too slow */
    uint64_t largest_work; /* in the test set */
} TimeLimit;

/* As trial_run, with all the runs that it takes to tell which of the three it is. For a subject
 * that does not end, the result is that of the tiny input. */
bool time_limit_run(const Subject *subject, TimeLimit limit, const Test *test, Trial *result,
                    GError **error);

/* Where a run is stopped that is to show how far over the line a subject is. */
double time_limit_extended(TimeLimit limit);

enum { MOST_READINGS = 5 };

/* Which of the readings so far stands for them all, or -1 if another is needed. A first reading
 * well under the line stands alone. Otherwise one side of the line must lead by two readings, or
 * have most of five, and the median stands. */
int time_limit_choose(TimeLimit limit, const double *seconds, int count);
