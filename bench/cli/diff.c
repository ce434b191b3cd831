#include "bench/analyze/compare.h"
#include "bench/analyze/gate.h"
#include "bench/cli/diff_output.h"
#include "bench/cli/judging.h"
#include "bench/cli/subjects.h"
#include "bench/compile/git.h"
#include "bench/measure/scheduler.h"
#include "bench/support/files.h"
#include "bench/support/format.h"
#include "bench/support/interrupt.h"
#include "bench/support/paths.h"
#include "variants/variant.h"

enum { MOST_COMMITS = 40 };

typedef struct {
    char *rules, *against, *history, *margin, *max_seconds, *percent, *format, *timer, *seed,
        *budget, *threads, *output, *chart;
    GStrv inputs, recipes;
} Given;

static bool check_words(const Call *call, const Given *given, GError **error) {
    const bool lone = call->words[2] == NULL;
    if (given->history != NULL && (!lone || given->against != NULL || given->percent != NULL ||
                                   (given->recipes != NULL && given->recipes[1] != NULL))) {
        return failure(error, EXIT_USAGE,
                       "--history takes one file and at most one --build, and no --against or "
                       "--fail-if-slower");
    }
    if (lone && given->against == NULL && given->history == NULL &&
        (given->recipes == NULL || g_strv_length(given->recipes) > 2)) {
        return failure(
            error, EXIT_USAGE,
            "diff needs OLD and NEW, or one file with --against, --history, or one or two --build");
    }
    if (given->chart != NULL && given->history == NULL) {
        return failure(error, EXIT_USAGE, "--chart needs --history");
    }
    return check_distinct("--input", given->inputs, error) &&
           check_distinct("--build", given->recipes, error) &&
           (given->chart == NULL || file_check_writable(given->chart, false, error)) &&
           (given->output == NULL || file_check_writable(given->output, false, error));
}

static GPtrArray *open_history(const char *file, const Given *given, Opening opening,
                               GError **error) {
    g_auto(GStrv) commits = git_history(file, given->history, error);
    if (commits == NULL) {
        return NULL;
    }
    if (g_strv_length(commits) < 2 || g_strv_length(commits) > MOST_COMMITS) {
        failure(error, EXIT_USAGE,
                "--history needs from 2 to %d commits that changed %s, and %s has %u", MOST_COMMITS,
                file, given->history, g_strv_length(commits));
        return NULL;
    }
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_unref);
    opening.recipe = given->recipes != NULL ? given->recipes[0] : NULL;
    for (char **commit = commits; *commit != NULL; commit++) {
        g_autofree char *hash = g_strndup(*commit, strcspn(*commit, " "));
        g_autofree char *title = format_printable(*commit, false);
        opening.revision = hash;
        Subject *subject = subject_open(file, &opening, error);
        if (subject == NULL) {
            return NULL;
        }
        g_free(subject->name);
        subject->name = format_shortened(title, 44);
        g_ptr_array_add(subjects, subject);
    }
    return g_steal_pointer(&subjects);
}

/* A solver has only the kernel timer, and a program only the process timer. */
static bool choose_timer(const GPtrArray *subjects, const char *wanted, Choices *choices,
                         GError **error) {
    const Subject *decider = NULL;
    choices->timer = wanted;
    for (guint i = 0; i < subjects->len; i++) {
        const Subject *subject = g_ptr_array_index(subjects, i);
        const char *own =
            timer_names[subject->kind == SUBJECT_PROGRAM ? TIMER_PROCESS : TIMER_KERNEL];
        if (subject->kind == SUBJECT_VARIANT || !outcome_ok(&subject->unfit)) {
            continue;
        }
        if (choices->timer != NULL && g_strcmp0(choices->timer, own) != 0) {
            return failure(error, EXIT_USAGE, "%s has only the %s timer, and %s %s", subject->name,
                           own, decider != NULL ? decider->name : "--timer",
                           decider != NULL ? "only the other" : "asks for the other");
        }
        choices->timer = own;
        decider = subject;
    }
    choices->timer = choices->timer != NULL ? choices->timer : timer_names[TIMER_KERNEL];
    return true;
}

/* The subjects are pairs of OLD and NEW. To a gate, code that is too slow for the check is not
 * wrong.
 */
static ExitStatus status_of_unfit(const GPtrArray *subjects, guint index, bool gated) {
    const Subject *subject = g_ptr_array_index(subjects, index);
    if (!gated || outcome_status(subject->unfit.kind) != STATUS_TIMEOUT) {
        return EXIT_WRONG;
    }
    const Subject *old = g_ptr_array_index(subjects, index - index % 2);
    return outcome_ok(&old->unfit) ? EXIT_SLOWER : EXIT_UNJUDGED;
}

/* Names the one that fails worst. */
static bool refuse_unfit(const GPtrArray *subjects, bool gated, GError **error) {
    const Subject *worst = NULL;
    ExitStatus status = EXIT_OK;
    for (guint i = 0; i < subjects->len; i++) {
        const Subject *subject = g_ptr_array_index(subjects, i);
        if (outcome_ok(&subject->unfit)) {
            continue;
        }
        const ExitStatus worse = gate_worse(status, status_of_unfit(subjects, i, gated));
        if (worse != status) {
            worst = subject;
            status = worse;
        }
    }
    if (worst == NULL) {
        return true;
    }
    if (worst->compiler_messages != NULL) {
        return failure(error, EXIT_WRONG, "%s does not compile:\n%s", worst->name,
                       worst->compiler_messages);
    }
    if (worst->unfit.kind == OUTCOME_NOT_COMPILED) {
        return failure(error, EXIT_USAGE, "%s", worst->unfit.detail);
    }
    return failure(error, status, "%s: %s: %s. 'gridlab check' finds the smallest such input",
                   worst->name, outcome_name(worst->unfit.kind), worst->unfit.detail);
}

/* In a history an unfit commit is only marked. */
static bool check_all(const Choices *choices, GError **error) {
    for (guint i = 0; i < choices->own_code->len; i++) {
        if (!check_quickly(g_ptr_array_index(choices->own_code, i), error)) {
            return false;
        }
    }
    return choices->matching == MATCH_IN_SEQUENCE ||
           refuse_unfit(choices->own_code, choices->stopping.gated, error);
}

/* A history has many contestants, so by default it takes only the first of the usual inputs. */
static Suite *choose_suite(const Given *given, const Problem *problem, GError **error) {
    if (given->inputs != NULL) {
        return suite_of_files(problem, given->inputs);
    }
    Suite *suite = suite_load("diff", error);
    for (guint i = 0, kept = 0; suite != NULL && i < suite->workloads->len;) {
        const Workload *workload = g_ptr_array_index(suite->workloads, i);
        if (workload->problem == problem && (given->history == NULL || kept++ == 0)) {
            i++;
        } else {
            g_ptr_array_remove_index(suite->workloads, i);
        }
    }
    if (suite != NULL && suite->workloads->len == 0) {
        failure(error, EXIT_USAGE, "the suite diff has no inputs of %s; give --input",
                problem->name);
        g_clear_pointer(&suite, suite_free);
    }
    return suite;
}

static bool race(Call *call, const Given *given, const Choices *choices, DiffView view,
                 GError **error) {
    g_autoptr(Suite) suite = choose_suite(given, choices->problem, error);
    g_autoptr(Plan) plan = suite != NULL ? plan_make(suite, choices, error) : NULL;
    g_autoptr(Recorder) recorder =
        plan != NULL && scheduler_prepare(plan, error)
            ? recorder_open(plan, call->line, given->output != NULL ? RECORD_NEW : RECORD_NOWHERE,
                            given->output, error)
            : NULL;
    bool faulty = false;
    if (recorder == NULL || !scheduler_run(plan, recorder, true, &faulty, error) ||
        !results_compare(recorder_results(recorder), NULL, error)) {
        return false;
    }
    view.plan = plan;
    view.results = recorder_results(recorder);
    if (given->history != NULL) {
        return history_print(&view, given->chart, error);
    }
    diff_print(&view);
    call->status = faulty ? EXIT_WRONG : EXIT_OK;
    if (choices->stopping.gated) {
        call->status = gate_judge(view.results, GATE_BASELINE, choices->stopping.gate_percent);
    }
    return true;
}

static bool diff(Call *call, const Given *given, GError **error) {
    g_autoptr(GPtrArray) no_builds = g_ptr_array_new();
    Choices choices = {.against = no_builds,
                       .stopping = {.decide = true, .gated = given->percent != NULL},
                       .shard = 1,
                       .shards = 1,
                       .matching = given->history != NULL ? MATCH_IN_SEQUENCE : MATCH_IN_PAIRS};
    DiffView view = {.words = call->words, .revision = given->against, .recipes = given->recipes};
    uint64_t seed = 1;
    uint64_t threads = 1;
    Rules rules = RULES_BOJ;
    if (!parse_problem(call->words[0], &choices.problem, error) ||
        !check_words(call, given, error) || !parse_format(given->format, &view.format, error) ||
        !parse_choice("timer", given->timer, timer_names, error) ||
        !parse_rules(given->rules, &rules, error) ||
        !parse_margin(given->margin, &choices.stopping.margin, error) ||
        !parse_decimal("--max-seconds", given->max_seconds, 0.001, 1e6,
                       &choices.stopping.max_seconds, error) ||
        !parse_decimal("--budget", given->budget, 0.001, 1e6, &choices.budget_seconds, error) ||
        !parse_decimal("--fail-if-slower", given->percent, 0, 1e9, &choices.stopping.gate_percent,
                       error) ||
        !parse_whole("--threads", given->threads, 1, MAX_THREADS, &threads, error) ||
        !parse_whole("--seed", given->seed, 0, UINT32_MAX, &seed, error)) {
        return false;
    }
    interrupt_catch();
    g_autoptr(Build) build = build_open(paths_root(), error);
    if (build == NULL) {
        return false;
    }
    choices.seed = (uint32_t)seed;
    choices.defaults = (VariantDefaults){build, isa_best(), (uint32_t)threads};
    const Opening opening = {.problem = choices.problem,
                             .defaults = choices.defaults,
                             .purpose = PURPOSE_TIME,
                             .rules = rules};
    g_autoptr(GPtrArray) subjects =
        given->history != NULL
            ? open_history(call->words[1], given, opening, error)
            : open_subjects(call->words + 1, given->against, given->recipes, opening, error);
    choices.own_code = subjects;
    if (subjects != NULL && given->history != NULL && given->max_seconds == NULL) {
        choices.stopping.max_seconds = 5.0 * subjects->len;
    }
    return subjects != NULL && choose_timer(subjects, given->timer, &choices, error) &&
           check_all(&choices, error) && race(call, given, &choices, view, error);
}

static bool run(Call *call, GError **error) {
    Given given = {0};
    const GOptionEntry options[] = {
        OPTION("against", 0, given.against, "REVISION", "OLD is FILE as git has it there"),
        OPTION("history", 0, given.history, "RANGE",
               "Time FILE at each of those commits that changed it"),
        OPTIONS("input", given.inputs, "FILE", "Time these inputs (default: a few hard ones)"),
        OPTIONS("build", given.recipes, "'CC FLAGS'",
                "Build C and C++ like this; with one FILE, race the builds"),
        RULES_OPTION(given.rules),
        OPTION("margin", 0, given.margin, "PERCENT",
               "The same is an interval within this (default: 1)"),
        OPTION("max-seconds", 0, given.max_seconds, "S",
               "Stop narrowing an interval after this long (default: 10)"),
        OPTION("fail-if-slower", 0, given.percent, "PERCENT",
               "Exit with 4 if NEW is shown to be this much slower, 5 if in doubt"),
        OPTION("format", 0, given.format, "F", "table (the default), markdown or csv"),
        OPTION("timer", 0, given.timer, "TIMER",
               "For two variants: kernel (the default) or process"),
        OPTION("threads", 0, given.threads, "N", "The threads that each side may use (default: 1)"),
        OPTION("budget", 0, given.budget, "SECONDS", "A longer solve is a timeout (default: 10)"),
        OPTION("seed", 0, given.seed, "S", "The seed of the inputs and of the order (default: 1)"),
        OPTION("chart", 0, given.chart, "FILE",
               "The history's chart, .svg or .png (default: a new file here)"),
        OPTION("output", 'o', given.output, "FILE", "Also write the rounds as a results file"),
        {0},
    };
    const bool done = call_parse(call, options, 2, 3, error) && diff(call, &given, error);
    options_free(options);
    return done;
}

const Command diff_command = {
    "diff", "PROBLEM OLD NEW | PROBLEM FILE --against REVISION",
    "Say whether an edit helped: faster, slower or the same.\n"
    "OLD and NEW are variants, your solvers or your programs. Both are checked first.",
    "gridlab diff firestorm solver.c --against HEAD", run};
