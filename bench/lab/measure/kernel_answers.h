/* Holding what a worker has answered against the right answers. */
#pragma once

#include "bench/core/subject/runner.h"
#include "bench/lab/measure/meter.h"

/* Judges every output that its worker has given so far. */
bool kernel_check_answers(const CaseState *state, Inputs *inputs, ContestantState *contestant,
                          Runner *runner, GError **error);
