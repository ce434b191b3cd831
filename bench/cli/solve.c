#include "bench/cli/solve.h"

#include <getopt.h>

#include "bench/core/base/exit_status.h"
#include "bench/core/base/input_file.h"
#include "bench/core/base/range.h"
#include "bench/tools/solve.h"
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

static gridlab_status read_and_solve(int count, char **words, Request *request,
                                     gridlab_error *error) {
    Instance *instance = NULL;
    gridlab_status status = parse_words(count, words, request, error);
    if (status == GRIDLAB_OK) {
        status = input_file_read(request->problem, request->path, &instance, error);
    }
    if (status == GRIDLAB_OK) {
        status = solve_and_print(instance, &request->options, request->trace, error);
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
