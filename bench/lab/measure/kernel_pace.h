/* How the kernel timer divides a round, and what it does so that no input is learnt. */
#pragma once

#include "bench/core/subject/runner.h"
#include "bench/lab/measure/meter.h"

/* For a worker of that contestant on those inputs. */
RunnerSpec kernel_spec(const CaseState *state, const Inputs *inputs,
                       const ContestantState *contestant);

/* Times a verified contestant a few times, for its cost and for whether a replay helps it. */
bool kernel_calibrate(CaseState *state, ContestantState *contestant, GError **error);

/* Meter.pace, once all are calibrated. */
void kernel_pace(CaseState *state);
