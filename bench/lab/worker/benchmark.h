/* One benchmark: a phase of one variant, peer or solver, over several inputs in rotation. */
#pragma once

#include "bench/core/subject/protocol.h"
#include "bench/lab/worker/phases.h"
#include "bench/lab/worker/shim.h"

typedef struct {
    const Problem *problem; /* NULL behind a harness */
    Phase phase;
    const PhaseCode *code;
    gridlab_options options;
    const char *const *paths; /* with none, it generates random inputs of the judge's size */
    size_t path_count;
    const char *const *libraries; /* of a solver */
    size_t library_count;
} BenchmarkSpec;

/* After a failure, which `status` and `error` keep, each function does nothing and is false. */
typedef struct {
    BenchmarkSpec spec;
    gridlab_status status;
    gridlab_error error;
    size_t count, next;
    size_t worked; /* the inputs before this one have been solved at least once */

    /* For a stage, which is timed by its own clock. */
    Watcher watcher;
    double stage_seconds;
    void (*stage_switched)(bool on); /* or NULL */

    InputState inputs[];
} Benchmark;

/* NULL without memory. Free it with `free`, once it is unloaded. */
Benchmark *benchmark_new(const BenchmarkSpec *spec);

bool benchmark_load(Benchmark *benchmark);
void benchmark_unload(Benchmark *benchmark);

/* `step` may be NULL. */
bool benchmark_perform(Benchmark *benchmark, PhaseStep *step, size_t input);
bool benchmark_prepare(Benchmark *benchmark);

/* Each acts on the next input, and `work` moves on. They take a Benchmark. */
bool benchmark_reset(void *context);
bool benchmark_work(void *context);

/* After `work`, on the input that it took. */
bool benchmark_finish(Benchmark *benchmark);

/* Leaves an answer for each input that has been worked on. */
bool benchmark_conclude(Benchmark *benchmark, gridlab_answer *answers);

/* All but the name, the iterations, `start` and `finish`. */
ShimBenchmark benchmark_for_shim(Benchmark *benchmark);
