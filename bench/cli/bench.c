#include <unistd.h>

#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/lab/measure/race.h"
#include "bench/lab/plan/suites.h"
#include "bench/tools/diff/entrants.h"

#define USUAL_RESULTS "results.csv"

enum { MOST_SHARDS = 100000 };

/* The options that are not simply a part of the Choices. */
typedef struct {
    const char *suite, *problem, *output;
    GStrv inputs, programs, solvers, recipes, against;
    bool resume;
    Opening opening;
} Given;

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

static bool has_user_code(const Given *given) {
    return given->programs != NULL || given->solvers != NULL;
}

static bool check_combinations(const Given *given, const Choices *choices, GError **error) {
    if (given->problem == NULL && (given->inputs != NULL || has_user_code(given))) {
        return failure(error, EXIT_USAGE, "--input, --program and --solver need --problem");
    }
    if (given->inputs != NULL && given->suite != NULL) {
        return failure(error, EXIT_USAGE, "give --input or --suite, not both");
    }
    if (given->programs != NULL && g_strcmp0(choices->timer, "kernel") == 0) {
        return failure(error, EXIT_USAGE, "a program can only be timed with --timer process");
    }
    if (given->solvers != NULL && g_strcmp0(choices->timer, "process") == 0) {
        return failure(error, EXIT_USAGE, "a solver can only be timed with --timer kernel");
    }
    if (given->recipes != NULL && !has_user_code(given)) {
        return failure(error, EXIT_USAGE,
                       "--build needs --solver or --program; to race gridlab's own variants across "
                       "compilers, give each build to --against");
    }
    if (choices->stopping.decide && choices->stopping.rounds > 0) {
        return failure(error, EXIT_USAGE, "give --rounds or --decide, not both");
    }
    return !given->resume || given->output != NULL ||
           failure(error, EXIT_USAGE, "--resume needs -o with the file to finish");
}

/* A solver has only the kernel timer, and a program only the process timer. */
static void choose_timers(const Given *given, Choices *choices) {
    if (has_user_code(given)) {
        choices->timer = timer_names[given->programs != NULL ? TIMER_PROCESS : TIMER_KERNEL];
    }
    choices->both_timers = given->programs != NULL && given->solvers != NULL;
}

static Suite *choose_suite(const Given *given, const Task *task, GError **error) {
    if (given->suite != NULL) {
        return suite_load(given->suite, task, error);
    }
    if (given->inputs == NULL) {
        return suite_usual(task, has_user_code(given) ? "race" : "quick", error);
    }
    Suite *suite = suite_of_files(task, given->inputs);
    for (guint i = 0;
         has_user_code(given) && task->race.rivals != NULL && i < suite->workloads->len; i++) {
        Workload *workload = g_ptr_array_index(suite->workloads, i);
        g_strfreev(workload->variants);
        workload->variants = g_strsplit(task->race.rivals, ",", -1);
    }
    return suite;
}

/* Code is opened with its threads, so once for each of the `counts`. */
static bool open_with_threads(GPtrArray *subjects, const Task *task, GStrv names, GStrv recipes,
                              Opening opening, const GArray *counts, GError **error) {
    for (guint i = 0; i < counts->len; i++) {
        opening.defaults.threads = g_array_index(counts, uint32_t, i);
        if (!entrants_add_files(subjects, task, names, recipes, opening, error)) {
            return false;
        }
    }
    return true;
}

static bool open_user_code(const Given *given, const Suite *suite, const Choices *choices,
                           GError **error) {
    Opening opening = given->opening;
    opening.wanted = WANTED_SOLVER;
    g_autoptr(GArray) all_counts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < suite->workloads->len; i++) {
        const Workload *workload = suite_workload(suite, i);
        if (choices->task != NULL && choices->task != workload->task) {
            continue;
        }
        g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        sweep_collect_threads(workload, opening.defaults.threads, counts);
        sweep_collect_threads(workload, opening.defaults.threads, all_counts);

        if (!open_with_threads(workload->user_code, workload->task, workload->solvers,
                               workload->recipes, opening, counts, error)) {
            return false;
        }
    }

    Opening of_programs = opening;
    of_programs.wanted = WANTED_PROGRAM;
    return open_with_threads(choices->user_code, choices->task, given->programs, given->recipes,
                             of_programs, all_counts, error) &&
           open_with_threads(choices->user_code, choices->task, given->solvers, given->recipes,
                             opening, all_counts, error);
}

static bool open_other_builds(const Given *given, const Choices *choices, GError **error) {
    for (char **folder = given->against; folder != NULL && *folder != NULL; folder++) {
        Build *build = build_open(*folder, error);
        if (build == NULL) {
            return false;
        }
        g_ptr_array_add(choices->against, build);
    }
    return true;
}

/* Rows go to standard output only if that is not a terminal, where they would be lost. */
static Recording choose_recording(const Call *call, const Given *given, const char *usual_path) {
    if (given->output == NULL) {
        return (Recording){call->line, isatty(STDOUT_FILENO) ? RECORD_NEARBY : RECORD_PRINT,
                           usual_path};
    }
    if (strcmp(given->output, "-") == 0) {
        return (Recording){call->line, RECORD_PRINT, NULL};
    }
    return (Recording){call->line, given->resume ? RECORD_RESUME : RECORD_NEW, given->output};
}

/* Making the plan may compile and run much, and the recorder opens its file only after that. */
static bool check_output(const Given *given, GError **error) {
    if (given->output == NULL || strcmp(given->output, "-") == 0 ||
        (given->resume && g_file_test(given->output, G_FILE_TEST_IS_REGULAR))) {
        return true;
    }
    return file_check_output(given->output, false,
                             "choose another name, or add --resume to finish its run", error);
}

static bool check_valgrind(GError **error) {
    g_autofree char *valgrind = paths_tool("valgrind", "valgrind", error);
    return valgrind != NULL;
}

static bool play(Call *call, Race *race, GError **error) {
    const char *path = call->is_part ? NULL : recorder_path(race->recorder);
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

static bool measure(Call *call, Given *given, Choices *choices, GError **error) {
    if (!call_prepare(call, &given->opening.defaults, error)) {
        return false;
    }
    g_autoptr(Suite) suite = choose_suite(given, choices->task, error);
    if (suite == NULL) {
        return false;
    }
    choices->defaults = given->opening.defaults;
    choose_timers(given, choices);
    if (!open_other_builds(given, choices, error) ||
        !open_user_code(given, suite, choices, error) ||
        (choices->takes_counts && !check_valgrind(error))) {
        return false;
    }
    const bool makes_file = given->output == NULL && isatty(STDOUT_FILENO);
    g_autofree char *usual_path = makes_file && choices->task != NULL
                                      ? task_place_for(choices->task, USUAL_RESULTS, error)
                                      : g_strdup(USUAL_RESULTS);
    g_auto(Race) race = {0};
    return usual_path != NULL &&
           race_open(&race, g_steal_pointer(&suite), choices,
                     choose_recording(call, given, usual_path), error) &&
           play(call, &race, error);
}

static bool run(Call *call, GError **error) {
    Given given = {.opening = opening_for(PURPOSE_TIME)};
    g_auto(Choices) choices = choices_new();
    Stopping *stopping = &choices.stopping;
    VariantDefaults *defaults = &given.opening.defaults;
    const Option options[] = {
        option_text("suite", "NAME|FILE", &given.suite,
                    "The workloads (default: quick; with your code, race)"),
        option_text("problem", "P", &given.problem, "Only this problem, or the one in this folder"),
        option_list("variant", "V", &choices.variants,
                    "Only these variants; V@avx2 and V@2-threads work too"),
        option_distinct_list("input", "FILE", &given.inputs, "Time these inputs, not a suite"),
        option_distinct_list("program", "PROGRAM", &given.programs,
                             "Also race your source file, executable or quoted command"),
        option_distinct_list("solver", "FILE", &given.solvers,
                             "Also race your function, in a .c, .cpp or .so file"),
        OWN_CODE_OPTIONS(given.opening),
        option_distinct_list("build", "'CC FLAGS'", &given.recipes,
                             "Build your C and C++ once more, like this"),
        option_list("against", "BUILD", &given.against,
                    "Also time the same variants from another build folder"),
        option_choice("timer", "TIMER", &choices.timer, timer_names,
                      "kernel or process (default: the suite's)"),
        option_uint32("rounds", "N", &stopping->rounds, ROUNDS_RANGE,
                      "The number of rounds (default: the suite's, or 30)"),
        option_flag("decide", &stopping->decide,
                    "Go on until each comparison is faster, slower or the same"),
        option_number("margin", "PERCENT", &stopping->margin, MARGIN_RANGE,
                      "The same is an interval within this (default with --decide: 1)"),
        option_number("max-seconds", "S", &stopping->max_seconds, SECONDS_RANGE,
                      "Stop narrowing a workload after this long (default: the suite's, or 10)"),
        option_flag("counts", &choices.takes_counts,
                    "Also record instructions, misses and allocations (needs valgrind)"),
        option_race_seed(&choices.seed),
        option_custom("isa", "ISA", &defaults->isa, take_isa,
                      "portable, avx2, avx512 or neon (default: the best here)"),
        option_threads(&defaults->threads,
                       "A contestant's threads, where the suite names none (default: 1)"),
        option_number("budget", "SECONDS", &choices.budget_seconds, SECONDS_RANGE,
                      "A longer solve is a timeout (default: the suite's, or 10)"),
        option_custom("shard", "I/N", &choices.shard, take_shard,
                      "Only every Nth workload, from the Ith"),
        option_flag("resume", &given.resume, "Finish the run in FILE"),
        option_output("FILE", &given.output,
                      "The results (default: a pipe or redirection, else a new file here)"),
        {0},
    };
    return call_parse(call, options, 0, 0, error) && check_combinations(&given, &choices, error) &&
           check_output(&given, error) && parse_task(given.problem, &choices.task, error) &&
           measure(call, &given, &choices, error);
}

const Command bench_command = {
    "bench", "", "Check and time variants and programs in paired rounds.",
    "gridlab bench --problem trees --program solution.cpp -o race.csv", run};
