#include "bench/lab/worker/benchmark.h"

#include <stdlib.h>
#include <string.h>

#include "bench/core/base/input_file.h"
#include "bench/lab/worker/rebuilt.h"
#include "bench/lab/worker/solver.h"
#include "bench/lab/worker/work_clock.h"
#include "engine/error.h"

enum { GENERATED_INPUTS = 4 };

static void switch_stage(Benchmark *benchmark, const char *stage, bool on) {
    if (strcmp(stage, benchmark->spec.phase.name) != 0) {
        return;
    }
    if (benchmark->stage_switched != NULL) {
        benchmark->stage_switched(on);
    } else if (on) {
        work_clock_start();
    } else {
        benchmark->stage_seconds += work_clock_stop();
    }
}

static void begin_stage(void *context, const char *stage) {
    switch_stage(context, stage, true);
}

static void end_stage(void *context, const char *stage) {
    switch_stage(context, stage, false);
}

static double stage_seconds(void *context) {
    return ((const Benchmark *)context)->stage_seconds;
}

Benchmark *benchmark_new(const BenchmarkSpec *spec) {
    const size_t count = spec->path_count > 0 ? spec->path_count : GENERATED_INPUTS;
    Benchmark *benchmark = calloc(1, sizeof *benchmark + (count + 1) * sizeof(InputState));
    if (benchmark != NULL) {
        benchmark->spec = *spec;
        benchmark->count = count;
        benchmark->watcher = (Watcher){begin_stage, end_stage, benchmark};
    }
    return benchmark;
}

static gridlab_status load(Benchmark *benchmark, size_t index, gridlab_error *error) {
    const BenchmarkSpec *spec = &benchmark->spec;
    InputState *input = &benchmark->inputs[index];
    Instance *instance = NULL;
    if (index == benchmark->count) {
        input->path = spec->warm_up;
    } else {
        input->path = spec->path_count > 0 ? spec->paths[index] : NULL;
        input->number = (uint32_t)index + 1;
    }
    if (spec->problem == NULL) {
        return GRIDLAB_OK;
    }
    gridlab_status status = input->path != NULL
                                ? input_file_read(spec->problem, input->path, &instance, error)
                                : gridlab_generate(spec->problem->name, NULL, GRIDLAB_DEFAULT,
                                                   GRIDLAB_DEFAULT, index + 1, &instance, error);
    if (status == GRIDLAB_OK) {
        status = job_from_options(&input->job, instance, &spec->options, error);
    }
    for (size_t layout = spec->rebuilt_count; status == GRIDLAB_OK && layout-- > 0;) {
        status = rebuilt_find(spec->rebuilt[layout], &input->job.variant, error);
    }
    if (status != GRIDLAB_OK || spec->phase.kind != PHASE_STAGE) {
        return status;
    }
    input->watcher = &benchmark->watcher;
    return input->job.variant->has_stages
               ? GRIDLAB_OK
               : error_set(error, GRIDLAB_DECLINED,
                           "%s declines the phase %s: it does not play the stages one by one",
                           input->job.variant->name, spec->phase.name);
}

bool benchmark_load(Benchmark *benchmark) {
    const BenchmarkSpec *spec = &benchmark->spec;
    const size_t count = benchmark->count + (spec->warm_up != NULL ? 1 : 0);
    benchmark->next = benchmark->worked = 0;
    for (size_t i = 0; i < count && benchmark->status == GRIDLAB_OK; i++) {
        benchmark->status = load(benchmark, i, &benchmark->error);
    }
    if (benchmark->status == GRIDLAB_OK && spec->library_count > 0) {
        benchmark->status = solver_load(spec->problem, spec->libraries[0], &benchmark->error);
    }
    return benchmark->status == GRIDLAB_OK;
}

bool benchmark_reload(Benchmark *benchmark, size_t layout) {
    const BenchmarkSpec *spec = &benchmark->spec;
    if (benchmark->status != GRIDLAB_OK) {
        return true;
    }
    const bool unloaded = solver_unload();
    benchmark->layout = layout;
    benchmark->is_warm = false;
    benchmark->status = solver_load(spec->problem, spec->libraries[layout], &benchmark->error);
    return unloaded;
}

bool benchmark_use_layout(Benchmark *benchmark, size_t layout) {
    const BenchmarkSpec *spec = &benchmark->spec;
    if (spec->rebuilt_count == 0 || layout % spec->rebuilt_count == benchmark->layout) {
        return false;
    }
    benchmark->layout = layout % spec->rebuilt_count;
    for (size_t i = 0; i < benchmark->count && benchmark->status == GRIDLAB_OK; i++) {
        benchmark->status = rebuilt_find(spec->rebuilt[benchmark->layout],
                                         &benchmark->inputs[i].job.variant, &benchmark->error);
    }
    return true;
}

void benchmark_warm_up(Benchmark *benchmark) {
    const PhaseCode *code = benchmark->spec.code;
    if (benchmark->spec.warm_up != NULL && !benchmark->is_warm) {
        benchmark_perform(benchmark, code->reset, benchmark->count);
        benchmark_perform(benchmark, code->work, benchmark->count);
        benchmark_perform(benchmark, code->finish, benchmark->count);
    }
    benchmark->is_warm = true;
}

void benchmark_unload(Benchmark *benchmark) {
    for (size_t i = 0; i <= benchmark->count; i++) {
        InputState *input = &benchmark->inputs[i];
        run_finish(&input->run);
        gridlab_instance_free(input->parsed);
        gridlab_instance_free((Instance *)input->job.instance);
        free(input->bytes);
        *input = (InputState){0};
    }
}

bool benchmark_perform(Benchmark *benchmark, PhaseStep *step, size_t input) {
    if (benchmark->status == GRIDLAB_OK && step != NULL) {
        benchmark->status = step(&benchmark->inputs[input], &benchmark->error);
    }
    return benchmark->status == GRIDLAB_OK;
}

bool benchmark_prepare(Benchmark *benchmark) {
    for (size_t i = 0; i < benchmark->count; i++) {
        benchmark_perform(benchmark, benchmark->spec.code->prepare, i);
    }
    return benchmark->status == GRIDLAB_OK;
}

bool benchmark_reset(void *context) {
    Benchmark *benchmark = context;
    benchmark->stage_seconds = 0;
    return benchmark_perform(benchmark, benchmark->spec.code->reset, benchmark->next);
}

bool benchmark_work(void *context) {
    Benchmark *benchmark = context;
    const bool done = benchmark_perform(benchmark, benchmark->spec.code->work, benchmark->next);
    if (benchmark->worked == benchmark->next) {
        benchmark->worked++;
    }
    benchmark->next++;
    if (benchmark->next == benchmark->count) {
        benchmark->next = 0;
    }
    return done;
}

bool benchmark_finish(Benchmark *benchmark) {
    const size_t last = (benchmark->next > 0 ? benchmark->next : benchmark->count) - 1;
    return benchmark_perform(benchmark, benchmark->spec.code->finish, last);
}

bool benchmark_conclude(Benchmark *benchmark, gridlab_answer *answers) {
    for (size_t i = 0; i < benchmark->worked; i++) {
        benchmark_perform(benchmark, benchmark->spec.code->conclude, i);
        answers[i] = benchmark->inputs[i].answer;
    }
    return benchmark->status == GRIDLAB_OK;
}

ShimBenchmark benchmark_for_shim(Benchmark *benchmark) {
    return (ShimBenchmark){.context = benchmark,
                           .reset = benchmark->spec.code->reset != NULL ? benchmark_reset : NULL,
                           .work = benchmark_work,
                           .part_seconds =
                               benchmark->spec.phase.kind == PHASE_STAGE ? stage_seconds : NULL};
}
