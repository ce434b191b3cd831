/* Benchmarks as an ordinary Google Benchmark program runs them: each loads its inputs, is timed,
 * and is printed with a label that lists each input's answer, as in "5 1;7 2". */
#pragma once

#include "bench/lab/worker/benchmark.h"

/* With 0 iterations, Google Benchmark chooses. Returns false without memory. */
bool standalone_register(const BenchmarkSpec *spec, int64_t iterations);

/* Runs those that match the filter. Returns the status of the last one that failed. */
gridlab_status standalone_run(void);
