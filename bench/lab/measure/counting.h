/* The counts that go into a case's rows, if it takes any. */
#pragma once

#include "bench/lab/measure/meter.h"

/* Counts each verified contestant on the first input. Counts add to a run, so a machine without
 * valgrind goes on without them. It says why, unless that is `*last_cause`, which starts as NULL.
 */
bool counting_take(const CaseState *state, const char **last_cause, GError **error);
