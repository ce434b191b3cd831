#include "bench/cli/solve.h"

#include <getopt.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "bench/core/base/exit_status.h"
#include "bench/core/base/input_file.h"
#include "bench/core/base/progress.h"
#include "bench/core/base/range.h"
#include "engine/error.h"
#include "variants/registry.h"
#include "variants/run.h"

static const char help[] =
    "Usage:\n"
    "  gridlab solve PROBLEM [FILE] [OPTION...]\n\n"
    "Solves one input, from FILE or standard input, and prints the answer.\n\n"
    "Options:\n"
    "  --variant=V    A variant from 'gridlab list', baseline or fastest (the default)\n"
    "  --isa=ISA      portable, avx2, avx512 or neon (default: the best here)\n"
    "  --threads=N    Use at most N threads on large inputs (default: every core)\n"
    "  --trace        Print the state after each step; a baseline also prints each stage\n"
    "  -h, --help     Show this help\n\n"
    "Example:\n"
    "  gridlab gen tanks --size 8 | gridlab solve tanks --variant baseline --trace\n";

typedef struct {
    const Problem *problem;
    const char *path;
    gridlab_options options;
    bool trace, help;
} Request;

static gridlab_status parse_threads(const char *text, uint32_t *threads, gridlab_error *error) {
    uint64_t value = 0;
    if (!range_parse_whole("--threads", text, (WholeRange){1, MAX_THREADS}, &value, error)) {
        return GRIDLAB_BAD_ARGUMENT;
    }
    *threads = (uint32_t)value;
    return GRIDLAB_OK;
}

static gridlab_status parse_options(int argc, char **argv, Request *request, gridlab_error *error) {
    static const struct option known[] = {
        {"variant", required_argument, NULL, 'v'}, {"isa", required_argument, NULL, 'i'},
        {"threads", required_argument, NULL, 'n'}, {"trace", no_argument, NULL, 't'},
        {"help", no_argument, NULL, 'h'},          {0},
    };
    gridlab_status status = GRIDLAB_OK;
    for (int key = 0;
         status == GRIDLAB_OK && (key = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
        if (key == 'v') {
            request->options.variant = optarg;
        } else if (key == 'i') {
            request->options.isa = optarg;
        } else if (key == 'n') {
            status = parse_threads(optarg, &request->options.threads, error);
        } else if (key == 't') {
            request->trace = true;
        } else if (key == 'h') {
            request->help = true;
        } else {
            status =
                error_set(error, GRIDLAB_BAD_ARGUMENT, "%s '%.100s'; see 'gridlab solve --help'",
                          key == ':' ? "no value for" : "unknown option", argv[optind - 1]);
        }
    }
    return status;
}

/* Names are checked before any input is read, so that a typing slip does not wait for a file. */
static gridlab_status parse_words(int count, char **words, Request *request, gridlab_error *error) {
    if (count < 1 || count > 2) {
        return error_set(error, GRIDLAB_BAD_ARGUMENT,
                         "solve takes a PROBLEM and at most one FILE; see 'gridlab solve --help'");
    }
    request->problem = problem_find(words[0], error);
    request->path = count == 2 ? words[1] : NULL;
    const char *variant = request->options.variant;
    if (request->problem == NULL ||
        (variant != NULL && !variant_exists(request->problem, variant, error))) {
        return GRIDLAB_BAD_ARGUMENT;
    }
    Isa isa = ISA_SCALAR;
    return isa_find(request->options.isa, &isa, error);
}

typedef struct {
    const Run *run;
    gridlab_status status;
    gridlab_error *error;
    bool saw_stage;
} Trace;

static void print_state(Trace *trace) {
    if (trace->status == GRIDLAB_OK) {
        trace->status = gridlab_run_print(trace->run, stdout, trace->error);
    }
}

static void print_stage(void *context, const char *stage) {
    Trace *trace = context;
    trace->saw_stage = true;
    printf("%s %" PRIu32 ", after %s:\n", trace->run->job.instance->problem->step_name,
           trace->run->played + 1, stage);
    print_state(trace);
}

/* What `fastest` prints must not depend on the variant that it picks, so it shows no stages. */
static gridlab_status play_traced(Run *run, const char *variant, gridlab_error *error) {
    Trace trace = {run, GRIDLAB_OK, error, false};
    const Watcher watcher = {NULL, print_stage, &trace};
    run->watcher = variant != NULL && strcmp(variant, "fastest") != 0 ? &watcher : NULL;
    puts("start:");
    print_state(&trace);
    gridlab_status status = GRIDLAB_OK;
    for (uint32_t step = 1; trace.status == GRIDLAB_OK; step++) {
        status = run_advance(run, 1, error);
        if (status != GRIDLAB_OK || run->played < step) {
            break;
        }
        if (!trace.saw_stage) {
            printf("after %s %" PRIu32 ":\n", run->job.instance->problem->step_name, step);
            print_state(&trace);
        }
    }
    run->watcher = NULL;
    puts("answer:");
    return status != GRIDLAB_OK ? status : trace.status;
}

/* Strides grow until one takes long enough that looking at the clock costs nothing. Without a
 * terminal the clock is never read, since the first reading takes a page fault. */
static gridlab_status play_with_progress(Run *run, gridlab_error *error) {
    if (!isatty(STDERR_FILENO)) {
        return run_advance(run, UINT32_MAX, error);
    }
    const Instance *instance = run->job.instance;
    Progress progress = progress_start();
    gridlab_status status = GRIDLAB_OK;
    for (uint64_t stride = 1;;) {
        const uint32_t before = run->played;
        const double started = clock_seconds();
        status = run_advance(run, stride, error);
        if (status != GRIDLAB_OK || run->played - before < stride) {
            break;
        }
        if (clock_seconds() - started < 0.1) {
            stride *= 2;
        }
        char text[40];
        snprintf(text, sizeof text, "%s %" PRIu32, instance->problem->step_name, run->played);
        progress_show(
            &progress,
            instance->problem->ends_by_itself ? -1 : (double)run->played / instance->steps, text);
    }
    progress_clear(&progress);
    return status;
}

static gridlab_status solve(const Instance *instance, const Request *request,
                            gridlab_error *error) {
    Job job;
    Run run = {0};
    gridlab_answer answer = {0};
    gridlab_status status = job_from_options(&job, instance, &request->options, error);
    if (status == GRIDLAB_OK) {
        status = run_start(&run, &job, error);
    }
    if (status == GRIDLAB_OK) {
        status = request->trace ? play_traced(&run, request->options.variant, error)
                                : play_with_progress(&run, error);
    }
    if (status == GRIDLAB_OK) {
        status = gridlab_run_answer(&run, &answer, error);
    }
    for (uint32_t i = 0; status == GRIDLAB_OK && i < answer.count; i++) {
        printf("%" PRIu64 "\n", answer.values[i]);
    }
    run_finish(&run);
    return status;
}

static gridlab_status read_and_solve(int count, char **words, Request *request,
                                     gridlab_error *error) {
    Instance *instance = NULL;
    gridlab_status status = parse_words(count, words, request, error);
    if (status == GRIDLAB_OK) {
        status = input_file_read(request->problem, request->path, &instance, error);
    }
    if (status == GRIDLAB_OK) {
        status = solve(instance, request, error);
    }
    gridlab_instance_free(instance);
    return status;
}

int solve_main(int argc, char **argv) {
    Request request = {0};
    gridlab_error error;
    gridlab_status status = parse_options(argc, argv, &request, &error);
    if (status == GRIDLAB_OK && request.help) {
        fputs(help, stdout);
    } else if (status == GRIDLAB_OK) {
        status = read_and_solve(argc - optind, argv + optind, &request, &error);
    }
    if (status == GRIDLAB_OK) {
        status = error_check_written(stdout, &error);
    }
    if (status != GRIDLAB_OK) {
        fprintf(stderr, "gridlab: %s\n", error.message);
    }
    return (int)exit_status_of(status);
}
