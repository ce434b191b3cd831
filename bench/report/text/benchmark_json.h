/* Results in the shape of Google Benchmark's JSON, which its compare.py and the dashboards read. */
#pragma once

#include "bench/lab/analyze/results.h"

/* One entry for each contestant that has a time. Each that has none is named on standard error. */
void benchmark_json_print(const Results *results);
