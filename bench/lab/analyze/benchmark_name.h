/* What the name of a benchmark of Google Benchmark's stands for. `BM_sort/64/3/threads:2` is the
 * variant BM_sort at the size 64, with the parameters arg2 = 3 and threads = 2. Benchmarks with the
 * same arguments belong to one workload, in which they are compared with each other. */
#pragma once

#include <stdbool.h>

#include "bench/core/base/settings.h"

typedef struct {
    /* The name without its arguments. An ending that says how the benchmark is run, such as
     * `/real_time`, stays a part of it. */
    const char *variant;
    const char *workload; /* such as "benchmarks/64/arg2=3/threads=2" */
    double size;          /* NAN if no argument is a size */
    Settings settings;    /* the other arguments */
    GStringChunk *texts;
} BenchmarkName;

BenchmarkName benchmark_name_split(const char *name);
void benchmark_name_clear(BenchmarkName *name);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BenchmarkName, benchmark_name_clear)

/* Whether the name has that ending among those after its first slash, such as "manual_time". */
bool benchmark_name_has(const char *name, const char *ending);
