/* Timing one slice with Google Benchmark, so that each timed solve meets its input as new. */
#pragma once

#include "bench/lab/worker/benchmark.h"

/* `work` stands for benchmark_work. The reply gets the figures of one solve, unless the slice is
 * only a warm-up. A failure goes into the benchmark's status. */
void slice_time(Benchmark *benchmark, Slice slice, bool (*work)(void *context), Message *reply);
