/* One untimed solve of each input, for the tools that count: usage.so and callgrind. */
#pragma once

#include "bench/lab/worker/benchmark.h"

/* Whether this build can tell callgrind where a solve begins and ends. */
extern const bool counting_marks_solves;

/* Solves each input once. If usage.so is loaded, this sets its figures in `sample`: the mean of the
 * allocations, and the highest of the peaks. `work` is called for each solve, and must call
 * benchmark_work. */
bool counting_solve_each(Benchmark *benchmark, bool (*work)(void *context), Sample *sample);

/* Whether gridlab_prepare changed a variable in those solves. A harness that does so has only one
 * state, and not one for each call. */
bool counting_reset_changed_state(void);
