/* One untimed solve of each input, for the tools that count: usage.so and callgrind. */
#pragma once

#include "bench/lab/worker/benchmark.h"

/* Whether this build can tell callgrind where a solve begins and ends. */
extern const bool counting_marks_solves;

/* Sets the figures that usage.so gives, if it is loaded: the mean of the allocations, and the
 * highest of the peaks. `work` stands for benchmark_work. */
bool counting_solve_each(Benchmark *benchmark, bool (*work)(void *context), Sample *sample);
