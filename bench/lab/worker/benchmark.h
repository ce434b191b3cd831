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
    const char *const *rebuilt; /* the libraries of rebuilt.h */
    size_t rebuilt_count;
    const char *warm_up; /* an input that a solver solves each time it is loaded; or NULL */
} BenchmarkSpec;

/* `status` and `error` keep the first failure. After it, each function below does nothing and
 * returns false. */
typedef struct {
    BenchmarkSpec spec;
    gridlab_status status;
    gridlab_error error;
    size_t count, next;
    size_t worked; /* the inputs before this one have been solved at least once */

    /* If the phase is one stage of the simulation, the watcher starts and stops the work clock
     * around that stage, and sums up `stage_seconds`. */
    Watcher watcher;
    double stage_seconds;
    /* if set, it is called in place of starting and stopping the clock */
    void (*stage_switched)(bool on);

    size_t layout; /* the solver's library that is loaded, or the rebuilt one in use */
    bool is_warm;  /* it has solved the warm-up input since then */

    InputState inputs[]; /* `count` of them, and then the warm-up input */
} Benchmark;

/* Returns NULL without memory. Free the benchmark with `free`, once it is unloaded. */
Benchmark *benchmark_new(const BenchmarkSpec *spec);

bool benchmark_load(Benchmark *benchmark);
void benchmark_unload(Benchmark *benchmark);

/* Unloads a solver, which resets its variables, and loads that layout of it. Returns false only if
 * it could not be unloaded. */
bool benchmark_reload(Benchmark *benchmark, size_t layout);

/* Has the next solves run that layout of a rebuilt variant. Returns whether that is a change. */
bool benchmark_use_layout(Benchmark *benchmark, size_t layout);

/* Has a solver solve the warm-up input, unless it has done so since it was loaded. Any table that
 * it builds on first use is then ready, and it has still met none of the timed inputs. */
void benchmark_warm_up(Benchmark *benchmark);

/* Runs one step of the phase on one input. `step` may be NULL. */
bool benchmark_perform(Benchmark *benchmark, PhaseStep *step, size_t input);
bool benchmark_prepare(Benchmark *benchmark);

/* These run the phase's `reset` and `work` on the next input, and benchmark_work then moves on to
 * the input after it. `context` is a Benchmark. */
bool benchmark_reset(void *context);
bool benchmark_work(void *context);

/* Runs the phase's `finish` on the input that benchmark_work has just solved. */
bool benchmark_finish(Benchmark *benchmark);

/* Leaves an answer for each input that has been worked on. */
bool benchmark_conclude(Benchmark *benchmark, gridlab_answer *answers);

/* The caller still has to fill in the name, the iterations, `start` and `finish`. */
ShimBenchmark benchmark_for_shim(Benchmark *benchmark);
