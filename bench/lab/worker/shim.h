/* Google Benchmark, for C. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Only `work` is timed. A function that returns false ends the benchmark. */
typedef struct {
    const char *name;
    int64_t iterations; /* or 0, for Google Benchmark to choose */
    void *context;
    bool (*start)(void *context);
    bool (*reset)(void *context); /* before each `work`; or NULL */
    bool (*work)(void *context);
    /* If this is not NULL, it gives the seconds that count of the last `work`, which Google
     * Benchmark takes as a manual time. */
    double (*part_seconds)(void *context);
    /* This is called even after a failure. It gives the benchmark's label, or after a failure its
     * cause. */
    bool (*finish)(void *context, const char **text);
} ShimBenchmark;

/* The mean times of one iteration. */
typedef struct {
    double wall_ns, cpu_ns;
} ShimTimes;

/* Takes Google Benchmark's own flags out of the arguments. */
void shim_start(int *argc, char **argv);

/* Copies the struct and the name. */
void shim_register(const ShimBenchmark *benchmark);

/* Runs and prints what is registered. Returns the number of benchmarks that matched the filter. */
uint64_t shim_run(void);

/* Runs this one alone, and prints nothing. It can be called any number of times. */
ShimTimes shim_time(const ShimBenchmark *benchmark);

#ifdef __cplusplus
}
#endif
