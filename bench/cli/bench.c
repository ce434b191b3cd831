#include <unistd.h>

#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/tools/bench.h"

#define USUAL_RESULTS "results.csv"

enum { MOST_SHARDS = 100000 };

/* Where the rows are to go. */
typedef struct {
    const char *path; /* or NULL */
    bool resume;
} Output;

static bool take_shard(const Option *option, const char *text, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    uint64_t number = 0;
    uint64_t count = 0;
    if (g_strv_length(parts) != 2 ||
        !range_parse_whole("", parts[1], (WholeRange){1, MOST_SHARDS}, &count, NULL) ||
        !range_parse_whole("", parts[0], (WholeRange){1, count}, &number, NULL)) {
        return failure(error, EXIT_USAGE,
                       "--shard must be I/N with I from 1 to N, as in 2/4, not '%s'", text);
    }
    *(Shard *)option->target = (Shard){(uint32_t)number, (uint32_t)count};
    return true;
}

static bool take_isa(const Option *option, const char *text, GError **error) {
    gridlab_error cause;
    return isa_find(text, option->target, &cause) == GRIDLAB_OK ||
           failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
}

static bool check_combinations(const Bench *bench, const char *problem, Output output,
                               GError **error) {
    const Choices *choices = &bench->choices;
    if (problem == NULL && (bench->inputs != NULL || bench_has_user_code(bench))) {
        return failure(error, EXIT_USAGE, "--input, --program and --solver need --problem");
    }
    if (bench->inputs != NULL && bench->suite != NULL) {
        return failure(error, EXIT_USAGE, "give --input or --suite, not both");
    }
    if (bench->programs != NULL && g_strcmp0(choices->timer, "kernel") == 0) {
        return failure(error, EXIT_USAGE, "a program can only be timed with --timer process");
    }
    if (bench->solvers != NULL && g_strcmp0(choices->timer, "process") == 0) {
        return failure(error, EXIT_USAGE, "a solver can only be timed with --timer kernel");
    }
    if (bench->recipes != NULL && !bench_has_user_code(bench)) {
        return failure(error, EXIT_USAGE,
                       "--build needs --solver or --program; to race gridlab's own variants across "
                       "compilers, give each build to --against");
    }
    if (choices->stopping.decide && choices->stopping.rounds > 0) {
        return failure(error, EXIT_USAGE, "give --rounds or --decide, not both");
    }
    return !output.resume || output.path != NULL ||
           failure(error, EXIT_USAGE, "--resume needs -o with the file to finish");
}

/* Rows go to standard output only if that is not a terminal, where they would be lost. */
static Recording choose_recording(const Call *call, Output output, const char *usual_path) {
    if (output.path == NULL) {
        return (Recording){call->line, isatty(STDOUT_FILENO) ? RECORD_NEARBY : RECORD_PRINT,
                           usual_path};
    }
    if (strcmp(output.path, "-") == 0) {
        return (Recording){call->line, RECORD_PRINT, NULL};
    }
    return (Recording){call->line, output.resume ? RECORD_RESUME : RECORD_NEW, output.path};
}

/* Making the plan may compile and run much, and the recorder opens its file only after that. */
static bool check_output(Output output, GError **error) {
    if (output.path == NULL || strcmp(output.path, "-") == 0 ||
        (output.resume && g_file_test(output.path, G_FILE_TEST_IS_REGULAR))) {
        return true;
    }
    return file_check_output(output.path, false,
                             "choose another name, or add --resume to finish its run", error);
}

static bool play(Call *call, Race *race, GError **error) {
    const char *path = recorder_path(race->recorder);
    if (!race_run(race, false, error)) {
        if (path != NULL && call_has(call, "output")) {
            say("the finished rows are in %s; to go on, repeat the command with --resume", path);
        } else if (path != NULL) {
            say("the finished rows are in %s; to go on, repeat the command with --resume -o %s",
                path, path);
        }
        return false;
    }
    call->status = race->faulty ? EXIT_WRONG : EXIT_OK;
    if (race->plan->cases->len == 0) {
        say("this shard has no workloads");
    } else if (path != NULL) {
        output_tables(race->results, OUTPUT_TABLE);
        say("the results are in %s", path);
    }
    return true;
}

static bool measure(Call *call, Bench *bench, Output output, GError **error) {
    const Task *task = bench->choices.task;
    const bool makes_file = output.path == NULL && isatty(STDOUT_FILENO);
    g_autofree char *usual_path = makes_file && task != NULL
                                      ? task_place_for(task, USUAL_RESULTS, error)
                                      : g_strdup(USUAL_RESULTS);
    return usual_path != NULL &&
           bench_open(bench, choose_recording(call, output, usual_path), error) &&
           play(call, &bench->race, error);
}

static bool run(Call *call, GError **error) {
    g_auto(Bench) bench = {.opening = opening_for(PURPOSE_TIME), .choices = choices_new()};
    Choices *choices = &bench.choices;
    const char *problem = NULL;
    Output output = {0};
    Stopping *stopping = &choices->stopping;
    VariantDefaults *defaults = &bench.opening.defaults;
    const Option options[] = {
        option_text("suite", "NAME|FILE", &bench.suite,
                    "The workloads (default: quick; with your code, race)"),
        option_text("problem", "P", &problem, "Only this problem, or the one in this folder"),
        option_list("variant", "V", &choices->variants,
                    "Only these variants; V@avx2 and V@2-threads work too"),
        option_distinct_list("input", "FILE", &bench.inputs, "Time these inputs, not a suite"),
        option_distinct_list("program", "PROGRAM", &bench.programs,
                             "Also race your source file, executable or quoted command"),
        option_distinct_list("solver", "FILE", &bench.solvers,
                             "Also race your function, in a .c, .cpp or .so file"),
        USER_CODE_OPTIONS(bench.opening),
        option_distinct_list("build", "'CC FLAGS'", &bench.recipes,
                             "Build your C and C++ once more, like this"),
        option_list("against", "BUILD", &bench.against,
                    "Also time the same variants from another build folder"),
        option_choice("timer", "TIMER", &choices->timer, timer_names,
                      "kernel or process (default: the suite's)"),
        option_uint32("rounds", "N", &stopping->rounds, ROUNDS_RANGE,
                      "The number of rounds (default: the suite's, or 30)"),
        option_flag("decide", &stopping->decide,
                    "Go on until each comparison is faster, slower or the same"),
        option_number("margin", "PERCENT", &stopping->margin, MARGIN_RANGE,
                      "The same is an interval within this (default with --decide: 1)"),
        option_number("max-seconds", "S", &stopping->max_seconds, SECONDS_RANGE,
                      "Stop narrowing a workload after this long (default: the suite's, or 10)"),
        option_flag("counts", &choices->takes_counts,
                    "Also record instructions, misses and allocations (needs valgrind)"),
        option_race_seed(&choices->seed),
        option_custom("isa", "ISA", &defaults->isa, take_isa,
                      "portable, avx2, avx512 or neon (default: the best here)"),
        option_threads(&defaults->threads,
                       "A contestant's threads, where the suite names none (default: 1)"),
        option_number("budget", "SECONDS", &choices->budget_seconds, SECONDS_RANGE,
                      "A longer solve is a timeout (default: the suite's, or 10)"),
        option_custom("shard", "I/N", &choices->shard, take_shard,
                      "Only every Nth workload, from the Ith"),
        option_flag("resume", &output.resume, "Finish the run in FILE"),
        option_output("FILE", &output.path,
                      "The results (default: a pipe or redirection, else a new file here)"),
        {0},
    };
    return call_parse(call, options, 0, 0, error) &&
           check_combinations(&bench, problem, output, error) && check_output(output, error) &&
           parse_task(problem, &choices->task, error) && call_prepare(call, defaults, error) &&
           measure(call, &bench, output, error);
}

const Command bench_command = {
    "bench", "", "Check and time variants and programs in paired rounds.",
    "gridlab bench --problem trees --program solution.cpp -o race.csv", run};
