/* Timing one slice. This is where the kernel timer takes its times. lab/measure/kernel_meter.c
 * tells how the request gets here, and lab/measure/meter.h what a slice and a pass are. */
#pragma once

#include "bench/lab/worker/benchmark.h"

/* Runs the slice's warm-up and then its timed passes. `work` is called for each solve, and must
 * call benchmark_work. The reply gets the mean figures of one solve.
 * A slice without timed passes only finds out whether a solver can be unloaded. A failure goes into
 * the benchmark's status. */
void slice_time(Benchmark *benchmark, Slice slice, bool (*work)(void *context), Message *reply);

/* Times a slice of no work. A first slice would otherwise have the page faults of the timing code
 * itself, and would be run again. */
void slice_rehearse(void);
