/* The one rule for time: whether a subject is in time on a test, when the same run may take a
 * little more or less each time.
 *
 * A first run decides alone if it takes under 80% of the limit, or if it is so slow that it has to
 * be stopped. Otherwise the test is run again, until one side of the limit leads by two runs or has
 * three of five. The median run then counts. */
#pragma once

#include "bench/judge/check/trial.h"

/* Both are CPU times. */
typedef struct {
    double seconds;      /* from here on a subject is too slow; INFINITY makes one run decide */
    double stop_seconds; /* here a run is stopped, since no noise accounts for so much time */
} TimeLimit;

/* A limit with the usual stop, which leaves room to show how far over the limit a subject is. */
TimeLimit time_limit_at(double seconds);

/* As trial_run, with as many runs as the rule needs. The outcome becomes OUTCOME_TOO_SLOW if the
 * median is over the limit, and OUTCOME_ENDLESS if the subject only waits. */
bool time_limit_run(const Task *task, const Subject *subject, const Test *test, TimeLimit limit,
                    Trial *trial, GError **error);

enum { MOST_RUNS = 5 };

/* Whether the rule needs no further run, after those that took these times. */
bool time_limit_is_decided(TimeLimit limit, const double *seconds, size_t count);

/* Makes one trial out of several runs on one test, and clears the runs. The trial has the median's
 * time. If any run had a fault, the trial has that run's outcome and output, so that no fault is
 * lost. */
void trial_of_median(Trial *runs, size_t count, Trial *trial);

/* Widens the range of `time` to include that of `other`. */
void cpu_time_widen(CpuTime *time, CpuTime other);
