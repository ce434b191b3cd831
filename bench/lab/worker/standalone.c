#include "bench/lab/worker/standalone.h"

#include <stdlib.h>

enum { ANSWER_BYTES = 4 * 21 };

typedef struct Registered {
    Benchmark *benchmark;
    struct Registered *before;
} Registered;

/* Google Benchmark keeps its benchmarks until the program ends, and so does this list. */
static Registered *registered;
static gridlab_status last_failure = GRIDLAB_OK;

static bool start(void *context) {
    return benchmark_load(context) && benchmark_prepare(context);
}

static bool finish(void *context, const char **text) {
    static gridlab_answer answers[MAX_INPUTS];
    static char label[MAX_INPUTS * ANSWER_BYTES + 1];
    Benchmark *benchmark = context;
    label[0] = '\0';
    FILE *stream =
        benchmark_conclude(benchmark, answers) ? fmemopen(label, sizeof label, "w") : NULL;
    if (stream != NULL) {
        answers_write(answers, benchmark->spec.code->is_floor ? 0 : benchmark->worked, stream);
        fclose(stream);
    }
    benchmark_unload(benchmark);
    *text = benchmark->status == GRIDLAB_OK ? label : benchmark->error.message;
    if (benchmark->status != GRIDLAB_OK) {
        last_failure = benchmark->status;
        fprintf(stderr, "gridlab: %s\n", benchmark->error.message);
    }
    return benchmark->status == GRIDLAB_OK;
}

bool standalone_register(const BenchmarkSpec *spec, int64_t iterations) {
    Registered *added = malloc(sizeof *added);
    Benchmark *benchmark = added != NULL ? benchmark_new(spec) : NULL;
    if (benchmark == NULL) {
        free(added);
        return false;
    }
    *added = (Registered){benchmark, registered};
    registered = added;
    char name[256];
    snprintf(name, sizeof name, "%s/%s/%s", spec->problem->name,
             spec->code->peer != NULL ? spec->code->peer : spec->options.variant, spec->phase.name);
    ShimBenchmark shim = benchmark_for_shim(benchmark);
    shim.name = name;
    shim.iterations = iterations;
    shim.start = start;
    shim.finish = finish;
    shim_register(&shim);
    return true;
}

gridlab_status standalone_run(void) {
    return shim_run() == 0 ? GRIDLAB_BAD_ARGUMENT : last_failure;
}
