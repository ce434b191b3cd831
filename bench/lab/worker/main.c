/* gridlab-gbench. With --serve it is the kernel timer's worker (serve.h). Without that it runs the
 * variants as an ordinary Google Benchmark program (standalone.h).
 *
 * `bench --against` runs another build's copy of this program, so a change in what its options or
 * --describe mean needs a new PROTOCOL_VERSION. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "bench/core/base/exit_status.h"
#include "bench/core/base/range.h"
#include "bench/lab/worker/addresses.h"
#include "bench/lab/worker/counting.h"
#include "bench/lab/worker/harness.h"
#include "bench/lab/worker/serve.h"
#include "bench/lab/worker/slice.h"
#include "bench/lab/worker/solver.h"
#include "bench/lab/worker/standalone.h"
#include "build_info.h"
#include "engine/error.h"
#include "variants/registry.h"

static const char help[] =
    "Usage:\n"
    "  gridlab-gbench [OPTION...] [--benchmark_FLAG...]\n\n"
    "Times the variants with Google Benchmark. 'gridlab bench' adds checks and paired rounds.\n\n"
    "Options:\n"
    "  --problem=P       Only this problem\n"
    "  --variant=V       Only this variant or peer; needs --problem\n"
    "  --input=FILE      Take turns on these inputs, not on random ones; needs --problem\n"
    "  --phase=PHASE     total (the default), steps, answer, read, or a stage such as melt\n"
    "  --isa=ISA         portable, avx2, avx512 or neon (default: the best here)\n"
    "  --threads=N       Use at most N threads (default: 1)\n"
    "  --iterations=N    Exactly this many\n"
    "  --serve           Time slices as 'gridlab bench' asks for them on standard input\n"
    "  --solver=LIBRARY  With --serve: call this in place of the variant\n"
    "  --variants=LIBRARY  With --serve: take the variant from this other build of it\n"
    "  --outputs=FOLDER  With --solver and no --problem: it has a harness, whose outputs go here\n"
    "  --warm-up=FILE    With --solver: it solves this, untimed, each time that it is loaded\n"
    "  --addresses=SEED  With --serve: put the code, the heap and the stack where this says\n"
    "  --describe        Print how this was built, and what it can time\n\n"
    "Example:\n"
    "  gridlab-gbench --benchmark_filter=tanks --benchmark_format=json\n\n"
    "Google Benchmark's flags:";

typedef struct {
    const char *problem, *phase, *outputs;
    BenchmarkSpec spec;
    const char *paths[MAX_INPUTS], *libraries[MAX_LAYOUTS], *rebuilt[MAX_LAYOUTS];
    uint64_t iterations, addresses;
    bool describe, serve;
} Arguments;

static gridlab_status parse_count(const char *name, uint64_t most, uint64_t *count,
                                  gridlab_error *error) {
    return range_parse_whole(name, optarg, (WholeRange){1, most}, count, error)
               ? GRIDLAB_OK
               : GRIDLAB_BAD_ARGUMENT;
}

static gridlab_status add_library(const char **libraries, size_t *count, gridlab_error *error) {
    if (*count == MAX_LAYOUTS) {
        return error_set(error, GRIDLAB_BAD_ARGUMENT, "at most %d libraries", MAX_LAYOUTS);
    }
    libraries[(*count)++] = optarg;
    return GRIDLAB_OK;
}

static gridlab_status take_option(int key, Arguments *arguments, gridlab_error *error) {
    BenchmarkSpec *spec = &arguments->spec;
    uint64_t threads = 0;
    gridlab_status status = GRIDLAB_OK;
    switch (key) {
    case 'p':
        arguments->problem = optarg;
        break;
    case 'v':
        spec->options.variant = optarg;
        break;
    case 'P':
        arguments->phase = optarg;
        break;
    case 'a':
        spec->options.isa = optarg;
        break;
    case 'o':
        arguments->outputs = optarg;
        break;
    case 'w':
        spec->warm_up = optarg;
        break;
    case 'd':
        arguments->describe = true;
        break;
    case 'l':
        return add_library(arguments->libraries, &spec->library_count, error);
    case 'V':
        return add_library(arguments->rebuilt, &spec->rebuilt_count, error);
    case 's':
        arguments->serve = true;
        break;
    case 'n':
        return parse_count("--iterations", INT32_MAX, &arguments->iterations, error);
    case 'A':
        return parse_count("--addresses", INT64_MAX, &arguments->addresses, error);
    case 't':
        status = parse_count("--threads", MAX_THREADS, &threads, error);
        spec->options.threads = (uint32_t)threads;
        break;
    case 'i':
        if (spec->path_count == MAX_INPUTS) {
            return error_set(error, GRIDLAB_BAD_ARGUMENT, "at most %d inputs", MAX_INPUTS);
        }
        arguments->paths[spec->path_count++] = optarg;
        break;
    default:
        return error_set(error, GRIDLAB_BAD_ARGUMENT, "see 'gridlab-gbench --help'");
    }
    return status;
}

/* Returns a message if one option needs another that is missing, and otherwise NULL. */
static const char *find_lack(const Arguments *arguments) {
    const BenchmarkSpec *spec = &arguments->spec;
    if (arguments->outputs != NULL) {
        const bool is_complete =
            arguments->serve && spec->library_count > 0 && spec->path_count > 0;
        return is_complete ? NULL : "--outputs needs --serve, --solver and --input";
    }
    if (arguments->problem == NULL && (spec->options.variant != NULL || spec->path_count > 0)) {
        return "--variant and --input need --problem";
    }
    if (arguments->serve && spec->options.variant == NULL) {
        return "--serve needs --variant";
    }
    if (!arguments->serve && spec->library_count > 0) {
        return "--solver needs --serve";
    }
    return NULL;
}

static gridlab_status parse(int argc, char **argv, Arguments *arguments, gridlab_error *error) {
    static const struct option known[] = {{"problem", required_argument, NULL, 'p'},
                                          {"variant", required_argument, NULL, 'v'},
                                          {"input", required_argument, NULL, 'i'},
                                          {"phase", required_argument, NULL, 'P'},
                                          {"isa", required_argument, NULL, 'a'},
                                          {"threads", required_argument, NULL, 't'},
                                          {"iterations", required_argument, NULL, 'n'},
                                          {"describe", no_argument, NULL, 'd'},
                                          {"solver", required_argument, NULL, 'l'},
                                          {"serve", no_argument, NULL, 's'},
                                          {"addresses", required_argument, NULL, 'A'},
                                          {"outputs", required_argument, NULL, 'o'},
                                          {"warm-up", required_argument, NULL, 'w'},
                                          {"variants", required_argument, NULL, 'V'},
                                          {0}};
    for (int key = 0; (key = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        const gridlab_status status = take_option(key, arguments, error);
        if (status != GRIDLAB_OK) {
            return status;
        }
    }
    if (optind < argc) {
        return error_set(error, GRIDLAB_BAD_ARGUMENT, "unexpected '%.100s'", argv[optind]);
    }
    const char *lack = find_lack(arguments);
    return lack == NULL ? GRIDLAB_OK : error_set(error, GRIDLAB_BAD_ARGUMENT, "%s", lack);
}

/* Prints how this program was built and what it can time, as lines of KEY=VALUE. */
static void describe(void) {
    printf("compiler=%s\nflags=%s\ncommit=%s\n", BUILD_COMPILER, BUILD_FLAGS, BUILD_COMMIT);
    printf("protocol=%d\ncallgrind=%s\n", PROTOCOL_VERSION,
           counting_marks_solves && strstr(BUILD_FLAGS, "-fsanitize") == NULL ? "yes" : "no");
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        for (size_t v = 0; variant_at(problem_at(p), v) != NULL; v++) {
            printf("%s/%s=variant\n", problem_at(p)->name, variant_at(problem_at(p), v)->name);
        }
    }
    for (const PhaseCode *const *peer = peer_codes; *peer != NULL; peer++) {
        printf("%s/%s/%s=%s\n", (*peer)->problem, (*peer)->peer, phase_names[(*peer)->phase],
               (*peer)->is_floor ? "floor" : "peer");
    }
}

static const PhaseCode *find_code(const BenchmarkSpec *spec) {
    const char *variant = spec->options.variant;
    for (const PhaseCode *const *peer = peer_codes; variant != NULL && *peer != NULL; peer++) {
        if (strcmp((*peer)->peer, variant) == 0 && (*peer)->phase == spec->phase.kind &&
            strcmp((*peer)->problem, spec->problem->name) == 0) {
            return *peer;
        }
    }
    return spec->library_count > 0 ? &solver_code : &phase_codes[spec->phase.kind];
}

static bool complete_spec(BenchmarkSpec *spec, const char *phase, gridlab_error *error) {
    spec->phase = phase_named(phase);
    spec->code = find_code(spec);
    if (spec->code->peer != NULL) {
        spec->options.variant = "fastest"; /* this variant prepares the peer's input */
    }
    if (spec->phase.kind == PHASE_READ && spec->path_count == 0) {
        error_set(error, GRIDLAB_BAD_ARGUMENT, "the phase read needs --input");
        return false;
    }
    return phase_check(spec->problem, phase, error) &&
           (spec->options.variant == NULL ||
            variant_exists(spec->problem, spec->options.variant, error));
}

static bool register_problem(BenchmarkSpec spec, int64_t iterations) {
    if (spec.options.variant != NULL) {
        return standalone_register(&spec, iterations);
    }
    bool registered = true;
    for (size_t v = 0; registered && variant_at(spec.problem, v) != NULL; v++) {
        spec.options.variant = variant_at(spec.problem, v)->name;
        registered = standalone_register(&spec, iterations);
    }
    return registered;
}

/* A benchmark that fails prints its own cause, so then `error` stays empty. */
static gridlab_status run(const Arguments *arguments, gridlab_error *error) {
    if (arguments->outputs != NULL) {
        BenchmarkSpec spec = arguments->spec;
        spec.phase = phase_named("total");
        spec.code = &harness_code;
        harness_open(arguments->outputs);
        return serve(&spec, error);
    }
    if (arguments->problem != NULL && problem_find(arguments->problem, error) == NULL) {
        return GRIDLAB_BAD_ARGUMENT;
    }
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        BenchmarkSpec spec = arguments->spec;
        spec.problem = problem_at(p);
        if (arguments->problem != NULL && strcmp(arguments->problem, spec.problem->name) != 0) {
            continue;
        }
        if (!complete_spec(&spec, arguments->phase, error)) {
            return GRIDLAB_BAD_ARGUMENT;
        }
        if (arguments->serve) {
            return serve(&spec, error);
        }
        if (!register_problem(spec, (int64_t)arguments->iterations)) {
            return error_no_memory(error);
        }
    }
    error->message[0] = '\0';
    return standalone_run();
}

typedef struct {
    Arguments arguments;
    gridlab_status status;
    gridlab_error error;
} Invocation;

static void run_program(void *context) {
    Invocation *program = context;
    program->status = run(&program->arguments, &program->error);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            puts(help);
        }
    }
    shim_start(&argc, argv);
    argv[argc] = NULL;
    Invocation program = {.arguments.phase = "total"};
    Arguments *arguments = &program.arguments;
    arguments->spec = (BenchmarkSpec){.options.threads = 1,
                                      .paths = arguments->paths,
                                      .libraries = arguments->libraries,
                                      .rebuilt = arguments->rebuilt};
    program.status = parse(argc, argv, arguments, &program.error);
    if (program.status == GRIDLAB_OK && arguments->describe) {
        describe();
    } else if (program.status == GRIDLAB_OK && arguments->addresses > 0) {
        addresses_place_code(arguments->addresses, argv);
        slice_rehearse();
        addresses_call(arguments->addresses, run_program, &program);
    } else if (program.status == GRIDLAB_OK) {
        run_program(&program);
    }
    if (program.status != GRIDLAB_OK && program.error.message[0] != '\0') {
        fprintf(stderr, "gridlab: %s\n", program.error.message);
    }
    return (int)exit_status_of(program.status);
}
