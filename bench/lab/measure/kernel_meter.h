/* What the two files of the kernel timer share. kernel_meter.c has its theory of operation. */
#pragma once

#include "bench/core/subject/runner.h"
#include "bench/lab/measure/meter.h"

/* Describes a worker for that contestant on those inputs. */
RunnerSpec kernel_worker_spec(const CaseState *state, const Inputs *inputs,
                              const ContestantState *contestant);

/* Judges every output that the contestant's worker has given so far. */
bool kernel_check_answers(const CaseState *state, Inputs *inputs, ContestantState *contestant,
                          Runner *runner, GError **error);

/* The meter's `pace`, in kernel_pace.c. */
bool kernel_pace(CaseState *state, GError **error);
