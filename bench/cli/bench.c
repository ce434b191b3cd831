#include <unistd.h>

#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/core/base/words.h"
#include "bench/tools/bench.h"

#define USUAL_RESULTS "results.csv"

enum { MOST_SHARDS = 100000 };

/* Where the rows are to go, and how the tables are printed. */
typedef struct {
    const char *path; /* or NULL */
    bool resume;
    bool wants_tables; /* so the rows go nowhere unless there is a path */
    OutputFormat format;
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

static bool parse_commands(const Call *call, Bench *bench, GError **error) {
    const char *first = call->words[0];
    if (problem_find(first, NULL) != NULL && !subject_word_is_file(first)) {
        return failure(error, EXIT_USAGE, "bench takes a problem as --problem %s", first);
    }
    if (bench->commands.are_benchmarks && call->words[1] != NULL) {
        return failure(
            error, EXIT_USAGE,
            "bench --gbench takes one program; to compare two builds, use diff --gbench");
    }
    return call_refuse(call,
                       WORDS("suite", "problem", "variant", "program", "solver", "against", "timer",
                             "counts", "isa", "shard"),
                       "does not go with commands", error) &&
           call_check_for_commands(call, error) &&
           commands_expand(&bench->commands, call->words, call->words[1] == NULL,
                           bench->inputs != NULL, error);
}

static bool parse_suite(const Call *call, Bench *bench, const char *problem, GError **error) {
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
    return call_check_for_problem(call, error) && parse_task(problem, &bench->choices.task, error);
}

static bool check_combinations(const Choices *choices, Output output, GError **error) {
    if (choices->stopping.decide && choices->stopping.rounds > 0) {
        return failure(error, EXIT_USAGE, "give --rounds or --decide, not both");
    }
    return !output.resume || output.path != NULL ||
           failure(error, EXIT_USAGE, "--resume needs -o with the file to finish");
}

/* Rows go to standard output only if that is not a terminal, where they would be lost. */
static Recording choose_recording(const Call *call, Output output, const char *usual_path) {
    if (output.path == NULL && output.wants_tables) {
        return (Recording){call->line, RECORD_NOWHERE, NULL};
    }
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

static bool has_any_time(const Results *results) {
    for (guint c = 0; c < results->cases->len; c++) {
        if (results_case(results, c)->baseline != NULL) {
            return true;
        }
    }
    return false;
}

/* A command that fails alike at every point of a sweep is told of once. */
static void tell_failures(const Results *results) {
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint c = 0; c < results->cases->len; c++) {
        for (guint i = 0; i < results_case(results, c)->contestants->len; i++) {
            const ContestantResult *command = case_contestant(results_case(results, c), i);
            g_autofree char *message = g_strjoin(": ", command->name, command->note, NULL);
            if (command->status != STATUS_OK && g_hash_table_add(told, g_strdup(message))) {
                say("%s", message);
            }
        }
    }
}

/* A race of commands is quiet, since its tables say why a command has no time. A message must say
 * so where there are no such tables. */
static void print_results(const Bench *bench, bool prints_tables, OutputFormat format) {
    const Results *results = bench->race.results;
    const bool has_commands = bench->commands.words != NULL;
    prints_tables &= has_commands ? has_any_time(results) : results->cases->len > 0;
    if (prints_tables) {
        output_tables(results, format);
    }
    if (has_commands && (!prints_tables || format == OUTPUT_CSV)) {
        tell_failures(results);
    }
}

static void tell_how_to_go_on(const Call *call, const char *path) {
    if (call_has(call, "output")) {
        say("the finished rows are in %s; to go on, repeat the command with --resume", path);
    } else {
        say("the finished rows are in %s; to go on, repeat the command with --resume -o %s", path,
            path);
    }
}

static bool play(Call *call, Bench *bench, RecordMode mode, OutputFormat format, GError **error) {
    Race *race = &bench->race;
    const bool finished = race_run(race, bench->commands.words != NULL, error);
    const char *path = recorder_path(race->recorder);
    /* Rows that are in no file would be lost after Ctrl-C, if their tables were not printed. */
    print_results(bench, finished ? mode != RECORD_PRINT : mode == RECORD_NOWHERE, format);
    if (!finished && path != NULL) {
        tell_how_to_go_on(call, path);
    } else if (race->plan->cases->len == 0) {
        say("this shard has no workloads");
    } else if (path != NULL) {
        say("the results are in %s", path);
    }
    call->status = race->faulty ? EXIT_WRONG : EXIT_OK;
    return finished;
}

static bool measure(Call *call, Bench *bench, Output output, GError **error) {
    const Task *task = bench->choices.task;
    const bool makes_file = output.path == NULL && !output.wants_tables && isatty(STDOUT_FILENO);
    g_autofree char *usual_path = makes_file && task != NULL
                                      ? task_place_for(task, USUAL_RESULTS, error)
                                      : g_strdup(USUAL_RESULTS);
    const Recording recording = choose_recording(call, output, usual_path);
    return usual_path != NULL && bench_open(bench, recording, error) &&
           play(call, bench, recording.mode, output.format, error);
}

static bool run(Call *call, GError **error) {
    g_auto(Bench) bench = {.opening = opening_for(PURPOSE_TIME), .choices = choices_new()};
    Choices *choices = &bench.choices;
    const char *problem = NULL;
    Output output = {0};
    Stopping *stopping = &choices->stopping;
    VariantDefaults *defaults = &bench.opening.defaults;
    const Option options[] = {
        COMMAND_OPTIONS(bench.commands),
        BENCHMARK_OPTIONS(bench.commands),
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
        option_with_letter(
            'r', option_uint32(
                     "rounds", "N", &stopping->rounds, ROUNDS_RANGE,
                     "The number of rounds (default: the suite's, or 30; commands are decided)")),
        option_flag("decide", &stopping->decide,
                    "Go on until each comparison is faster, slower or the same"),
        option_number(
            "margin", "PERCENT", &stopping->margin, MARGIN_RANGE,
            "The same is an interval within this (default with --decide: 1, or 3 for --gbench)"),
        option_number("max-seconds", "S", &stopping->max_seconds, SECONDS_RANGE,
                      "Stop narrowing a workload after this long (default: the suite's, or 10)"),
        option_flag("counts", &choices->takes_counts,
                    "Also record instructions, misses and allocations (needs valgrind)"),
        option_race_seed(&choices->seed),
        option_custom("isa", "ISA", &defaults->isa, take_isa,
                      "portable, avx2, avx512 or neon (default: the best here)"),
        option_threads(&defaults->threads,
                       "The threads of each variant, where the suite names none (default: 1)"),
        option_number(
            "budget", "SECONDS", &choices->budget_seconds, SECONDS_RANGE,
            "A longer solve is a timeout (default: the suite's, or 10; none for commands)"),
        option_custom("shard", "I/N", &choices->shard, take_shard,
                      "Only every Nth workload, from the Ith"),
        option_flag("resume", &output.resume, "Finish the run in FILE"),
        option_format(&output.format),
        option_output(
            "FILE", &output.path,
            "The results (for a suite, by default a pipe or redirection, else a new file here)"),
        {0},
    };
    if (!call_parse(call, options, 0, G_MAXUINT, error)) {
        return false;
    }
    const bool has_commands = call->words[0] != NULL;
    output.wants_tables = has_commands || call_has(call, "format");
    const bool parsed = has_commands ? parse_commands(call, &bench, error)
                                     : parse_suite(call, &bench, problem, error);
    return parsed && check_combinations(choices, output, error) && check_output(output, error) &&
           call_prepare(call, defaults, error) && measure(call, &bench, output, error);
}

const Command bench_command = {
    "bench", "[COMMAND...]",
    "Time commands, or a problem's variants and programs, in paired rounds.\n"
    "A COMMAND runs as it is typed. Without any, a suite's variants are checked and timed.\n"
    "With --gbench, the benchmarks of one Google Benchmark program race each other.",
    "gridlab bench 'gzip -{level} -c README.md' --set level=1,9\n"
    "  gridlab bench --problem trees --program solution.cpp -o race.csv",
    run};
