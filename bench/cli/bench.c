#include <unistd.h>

#include "bench/analyze/compare.h"
#include "bench/cli/judging.h"
#include "bench/cli/subjects.h"
#include "bench/measure/scheduler.h"
#include "bench/support/interrupt.h"
#include "bench/support/paths.h"
#include "variants/variant.h"

typedef struct {
    char *rules, *suite, *problem, *timer, *rounds, *seed, *shard, *isa, *threads, *budget, *margin,
        *max_seconds, *output;
    GStrv variants, inputs, programs, solvers, recipes, against;
    gboolean resume, decide, counts;
} Given;

static bool parse_shard(const char *text, Choices *choices, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text != NULL ? text : "1/1", "/", -1);
    uint64_t shard = 0;
    uint64_t shards = 0;
    if (g_strv_length(parts) != 2 || !parse_whole("", parts[1], 1, 100000, &shards, NULL) ||
        !parse_whole("", parts[0], 1, shards, &shard, NULL)) {
        return failure(error, EXIT_USAGE,
                       "--shard must be I/N with I from 1 to N, as in 2/4, not '%s'", text);
    }
    choices->shard = (uint32_t)shard;
    choices->shards = (uint32_t)shards;
    return true;
}

static bool has_own_code(const Given *given) {
    return given->programs != NULL || given->solvers != NULL;
}

static bool check_combinations(const Given *given, GError **error) {
    if (!check_distinct("--input", given->inputs, error) ||
        !check_distinct("--program", given->programs, error) ||
        !check_distinct("--solver", given->solvers, error) ||
        !check_distinct("--build", given->recipes, error)) {
        return false;
    }
    if (given->problem == NULL && (given->inputs != NULL || has_own_code(given))) {
        return failure(error, EXIT_USAGE, "--input, --program and --solver need --problem");
    }
    if (given->inputs != NULL && given->suite != NULL) {
        return failure(error, EXIT_USAGE, "give --input or --suite, not both");
    }
    if (given->programs != NULL && g_strcmp0(given->timer, "kernel") == 0) {
        return failure(error, EXIT_USAGE, "a program can only be timed with --timer process");
    }
    if (given->solvers != NULL && g_strcmp0(given->timer, "process") == 0) {
        return failure(error, EXIT_USAGE, "a solver can only be timed with --timer kernel");
    }
    if (given->recipes != NULL && !has_own_code(given)) {
        return failure(error, EXIT_USAGE,
                       "--build needs --solver or --program; to race gridlab's own variants across "
                       "compilers, give each build to --against");
    }
    if (given->decide && given->rounds != NULL) {
        return failure(error, EXIT_USAGE, "give --rounds or --decide, not both");
    }
    return !given->resume || given->output != NULL ||
           failure(error, EXIT_USAGE, "--resume needs -o with the file to finish");
}

static bool parse_choices(const Given *given, Choices *choices, GError **error) {
    uint64_t rounds = 0;
    uint64_t seed = 1;
    uint64_t threads = 1;
    gridlab_error cause;
    const bool parsed =
        check_combinations(given, error) &&
        parse_problem(given->problem, &choices->problem, error) &&
        parse_choice("timer", given->timer, timer_names, error) &&
        parse_whole("--rounds", given->rounds, 1, MAX_ROUNDS, &rounds, error) &&
        parse_whole("--seed", given->seed, 0, UINT32_MAX, &seed, error) &&
        parse_whole("--threads", given->threads, 1, MAX_THREADS, &threads, error) &&
        parse_decimal("--budget", given->budget, 0.001, 1e6, &choices->budget_seconds, error) &&
        parse_margin(given->margin, &choices->stopping.margin, error) &&
        parse_decimal("--max-seconds", given->max_seconds, 0.001, 1e6,
                      &choices->stopping.max_seconds, error) &&
        parse_shard(given->shard, choices, error) &&
        (isa_find(given->isa, &choices->defaults.isa, &cause) == GRIDLAB_OK ||
         failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause));
    choices->variants = given->variants;
    choices->timer = has_own_code(given) ? timer_names[given->programs != NULL] : given->timer;
    choices->both_timers = given->programs != NULL && given->solvers != NULL;
    choices->takes_counts = given->counts;
    choices->stopping.rounds = (uint32_t)rounds;
    choices->stopping.decide = given->decide;
    choices->seed = (uint32_t)seed;
    choices->defaults.threads = (uint32_t)threads;
    return parsed;
}

static Suite *choose_suite(const Given *given, const Problem *problem, GError **error) {
    if (given->inputs == NULL) {
        const char *usual = has_own_code(given) ? "race" : "quick";
        return suite_load(given->suite != NULL ? given->suite : usual, error);
    }
    Suite *suite = suite_of_files(problem, given->inputs);
    for (guint i = 0; has_own_code(given) && i < suite->workloads->len; i++) {
        Workload *workload = g_ptr_array_index(suite->workloads, i);
        g_strfreev(workload->variants);
        workload->variants = g_strsplit("baseline,fastest", ",", -1);
    }
    return suite;
}

/* A program is a new process for each input, and only a solver can carry state from one to the
 * next. So solvers are first tried on many inputs in one process. */
static bool open_files(GPtrArray *subjects, GStrv names, GStrv recipes, Opening opening,
                       GError **error) {
    const guint first = subjects->len;
    for (char **name = names; name != NULL && *name != NULL; name++) {
        if (!open_with_recipes(subjects, *name, recipes, opening, error)) {
            return false;
        }
    }
    for (guint i = first; i < subjects->len; i++) {
        Subject *subject = g_ptr_array_index(subjects, i);
        if (subject->compiler_messages != NULL) {
            say("%s does not compile:\n%s", subject->name, subject->compiler_messages);
        }
        if (subject->kind == SUBJECT_SOLVER && !check_quickly(subject, error)) {
            return false;
        }
    }
    return true;
}

static bool open_own_code(const Given *given, const Suite *suite, const Choices *choices,
                          GError **error) {
    Opening opening = {.problem = choices->problem,
                       .defaults = choices->defaults,
                       .purpose = PURPOSE_TIME,
                       .wanted = WANTED_PROGRAM};
    bool opened = parse_rules(given->rules, &opening.rules, error) &&
                  open_files(choices->own_code, given->programs, given->recipes, opening, error);
    opening.wanted = WANTED_SOLVER;
    opened =
        opened && open_files(choices->own_code, given->solvers, given->recipes, opening, error);
    for (guint i = 0; opened && i < suite->workloads->len; i++) {
        const Workload *workload = g_ptr_array_index(suite->workloads, i);
        opening.problem = workload->problem;
        opened =
            (choices->problem != NULL && choices->problem != workload->problem) ||
            open_files(workload->own_code, workload->solvers, workload->recipes, opening, error);
    }
    return opened;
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
static RecordMode choose_mode(const Given *given) {
    if (given->output == NULL) {
        return isatty(STDOUT_FILENO) ? RECORD_NEARBY : RECORD_PRINT;
    }
    if (strcmp(given->output, "-") == 0) {
        return RECORD_PRINT;
    }
    return given->resume ? RECORD_RESUME : RECORD_NEW;
}

static bool carry_out(Call *call, const Given *given, const Plan *plan, GError **error) {
    const char *wanted = given->output != NULL ? given->output : "results.csv";
    g_autofree char *valgrind = given->counts ? paths_tool("valgrind", "valgrind", error) : NULL;
    if (given->counts && valgrind == NULL) {
        return false;
    }
    g_autoptr(Recorder) recorder =
        scheduler_prepare(plan, error)
            ? recorder_open(plan, call->line, choose_mode(given), wanted, error)
            : NULL;
    if (recorder == NULL) {
        return false;
    }
    const char *path = recorder_path(recorder);
    bool faulty = false;
    if (!scheduler_run(plan, recorder, false, &faulty, error)) {
        if (path != NULL) {
            say("the finished rows are in %s; to go on, repeat the command with --resume%s%s", path,
                given->output == NULL ? " -o " : "", given->output == NULL ? path : "");
        }
        return false;
    }
    call->status = faulty ? EXIT_WRONG : EXIT_OK;
    if (plan->cases->len == 0) {
        say("this shard has no workloads");
        return true;
    }
    if (!results_compare(recorder_results(recorder), NULL, error)) {
        return false;
    }
    if (path != NULL) {
        print_results(recorder_results(recorder), OUTPUT_TABLE);
        say("the results are in %s", path);
    }
    return true;
}

static bool measure(Call *call, const Given *given, GError **error) {
    g_autoptr(GPtrArray) against = g_ptr_array_new_with_free_func((GDestroyNotify)build_free);
    g_autoptr(GPtrArray) own_code = g_ptr_array_new_with_free_func((GDestroyNotify)subject_unref);
    Choices choices = {.own_code = own_code, .against = against};
    g_autoptr(Suite) suite =
        parse_choices(given, &choices, error) ? choose_suite(given, choices.problem, error) : NULL;
    interrupt_catch();
    g_autoptr(Build) build = suite != NULL ? build_open(paths_root(), error) : NULL;
    choices.defaults.build = build;
    if (build == NULL || !open_other_builds(given, &choices, error) ||
        !open_own_code(given, suite, &choices, error)) {
        return false;
    }
    g_autoptr(Plan) plan = plan_make(suite, &choices, error);
    return plan != NULL && carry_out(call, given, plan, error);
}

static bool run(Call *call, GError **error) {
    Given given = {0};
    const GOptionEntry options[] = {
        OPTION("suite", 0, given.suite, "NAME|FILE",
               "The workloads (default: quick; with your code, race)"),
        OPTION("problem", 0, given.problem, "P", "Only this problem"),
        OPTIONS("variant", given.variants, "V",
                "Only these variants; V@avx2 and V@2-threads work too"),
        OPTIONS("input", given.inputs, "FILE", "Time these inputs, not a suite"),
        OPTIONS("program", given.programs, "PROGRAM",
                "Also race your source file, executable or quoted command"),
        OPTIONS("solver", given.solvers, "FILE",
                "Also race your function, in a .c, .cpp or .so file"),
        RULES_OPTION(given.rules),
        OPTIONS("build", given.recipes, "'CC FLAGS'", "Build your C and C++ once more, like this"),
        OPTIONS("against", given.against, "BUILD",
                "Also time the same variants from another build folder"),
        OPTION("timer", 0, given.timer, "TIMER", "kernel or process (default: the suite's)"),
        OPTION("rounds", 0, given.rounds, "N",
               "The number of rounds (default: the suite's, or 30)"),
        FLAG("decide", given.decide, "Go on until each comparison is faster, slower or the same"),
        OPTION("margin", 0, given.margin, "PERCENT",
               "The same is an interval within this (default with --decide: 1)"),
        OPTION("max-seconds", 0, given.max_seconds, "S",
               "Stop narrowing a workload after this long (default: the suite's, or 10)"),
        FLAG("counts", given.counts,
             "Also record instructions, misses and allocations (needs valgrind)"),
        OPTION("seed", 0, given.seed, "S", "The seed of the inputs and of the order (default: 1)"),
        OPTION("isa", 0, given.isa, "ISA",
               "portable, avx2, avx512 or neon (default: the best here)"),
        OPTION("threads", 0, given.threads, "N", "The threads that a variant may use (default: 1)"),
        OPTION("budget", 0, given.budget, "SECONDS",
               "A longer solve is a timeout (default: the suite's, or 10)"),
        OPTION("shard", 0, given.shard, "I/N", "Only every Nth workload, from the Ith"),
        FLAG("resume", given.resume, "Finish the run in FILE"),
        OPTION("output", 'o', given.output, "FILE",
               "The results (default: a pipe or redirection, else a new file here)"),
        {0},
    };
    const bool done = call_parse(call, options, 0, 0, error) && measure(call, &given, error);
    options_free(options);
    return done;
}

const Command bench_command = {
    "bench", "", "Check and time variants and programs in paired rounds.",
    "gridlab bench --problem trees --program solution.cpp -o race.csv", run};
