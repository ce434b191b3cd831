/* Carries out a plan: verifies the contestants of each case, and samples them round by round. */
#pragma once

#include "bench/lab/measure/recorder.h"

/* Finds the tools that the plan needs. Call it before the results file is made. */
bool scheduler_prepare(const Plan *plan, GError **error);

/* `*faulty` is set if a contestant was wrong or crashed. Unless `quiet`, those are named, and so
 * is each case where no progress line can be shown. */
bool scheduler_run(const Plan *plan, Recorder *recorder, bool quiet, bool *faulty, GError **error);
