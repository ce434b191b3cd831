/* gridlab-gbench --serve: one benchmark, timed slice by slice as protocol.h describes. */
#pragma once

#include "bench/lab/worker/benchmark.h"

/* Returns when standard input ends. The status is that of the conversation, not of the work. */
gridlab_status serve(const BenchmarkSpec *spec, gridlab_error *error);
