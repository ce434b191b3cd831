/* Holding what a worker has answered against the right answers. */
#pragma once

#include "bench/measure/meter.h"
#include "bench/subject/runner.h"

/* Judges every output that its worker has given so far. */
bool kernel_check_answers(const CaseState *state, Inputs *inputs, ContestantState *contestant,
                          Runner *runner, GError **error);
