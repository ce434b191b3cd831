#include <inttypes.h>

#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/task/builtin.h"
#include "bench/kattis/package_hunt.h"
#include "bench/kattis/package_task.h"
#include "bench/lab/plan/suites.h"
#include "bench/tools/hunt/time_hunt.h"

typedef struct {
    const char *metric, *size, *steps, *output, *variant, *solver, *program, *phase, *family;
    Opening opening;
    bool force;
} Given;

static const double MOST_SECONDS = 1e9;
static const Metric time_metric = {.name = "time"};

static bool check_subjects(const Given *given, bool for_time, GError **error) {
    const char *const subjects[] = {given->variant, given->solver, given->program};
    guint count = 0;
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        if (subjects[i] != NULL) {
            count++;
        }
    }
    if (for_time && count != 1) {
        return failure(error, EXIT_USAGE,
                       "--maximize time needs one of --variant, --solver and --program");
    }
    if (!for_time && count > 0) {
        return failure(error, EXIT_USAGE,
                       "--variant, --solver and --program go only with --maximize time");
    }
    return given->phase == NULL || given->variant != NULL ||
           failure(error, EXIT_USAGE, "--phase needs --variant");
}

/* Leaves the suite only the workloads to search. */
static bool set_up_folder(const Given *given, Hunt *hunt, Suite *suite, GError **error) {
    if (given->steps != NULL ||
        (given->metric != NULL && strcmp(given->metric, time_metric.name) != 0)) {
        return failure(error, EXIT_USAGE,
                       "a folder is hunted with --maximize time, and takes no --steps");
    }
    const Workload *named = suite_find_generated(suite, given->family, error);
    if (named == NULL) {
        return false;
    }
    for (guint i = suite->workloads->len; i-- > 0;) {
        const Workload *workload = suite_workload(suite, i);
        if (workload->generator == NULL || (given->family != NULL && workload != named)) {
            g_ptr_array_remove_index(suite->workloads, i);
        }
    }
    uint64_t size = 0;
    gridlab_error cause;
    if (given->size != NULL &&
        !range_parse_whole("--size", given->size, (WholeRange){1, UINT32_MAX}, &size, &cause)) {
        return failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
    }
    hunt->size = (uint32_t)size;
    hunt->suite = suite;
    hunt->metric = &time_metric;
    return check_subjects(given, true, error);
}

static bool set_up_package(const Given *given, Hunt *hunt, GError **error) {
    if (given->steps != NULL || given->size != NULL || given->family != NULL ||
        (given->metric != NULL && strcmp(given->metric, time_metric.name) != 0)) {
        return failure(error, EXIT_USAGE,
                       "a package is hunted for time, and takes no --size, --steps or --family");
    }
    hunt->metric = &time_metric;
    return check_subjects(given, true, error);
}

static bool set_up_builtin(const Given *given, Hunt *hunt, GError **error) {
    const Problem *problem = builtin_problem(hunt->task);
    int64_t size = 0;
    int64_t steps = 0;
    if (given->family != NULL) {
        return failure(error, EXIT_USAGE,
                       "--family is for a folder; %s is hunted in all of its families",
                       problem->name);
    }
    if (!parse_shape(problem, given->size, given->steps, &size, &steps, error)) {
        return false;
    }
    if (problem->families == NULL || problem->mutate == NULL) {
        return failure(error, EXIT_USAGE, "%s cannot be hunted: it needs `families` and `mutate`",
                       problem->name);
    }
    gridlab_error cause;
    const bool for_time = g_strcmp0(given->metric, time_metric.name) == 0;
    hunt->metric =
        for_time ? &time_metric
                 : problem_metric(problem, given->metric != NULL ? given->metric : "", &cause);
    if (hunt->metric == NULL) {
        return failure(error, EXIT_USAGE, "--maximize needs a metric: %s, time", cause.message);
    }
    hunt->size = size != GRIDLAB_DEFAULT ? (uint32_t)size : problem->size.judge_max;
    hunt->steps = steps != GRIDLAB_DEFAULT ? (uint32_t)steps : problem->families[0].default_steps;
    return check_subjects(given, for_time, error);
}

static Subject *open_subject(const Task *task, const Given *given, Opening opening,
                             GError **error) {
    if (given->variant == NULL) {
        opening.wanted = given->solver != NULL ? WANTED_SOLVER : WANTED_PROGRAM;
        return task_open_subject(task, given->solver != NULL ? given->solver : given->program,
                                 opening, error);
    }
    gridlab_error cause;
    if (!task_has_variant(task, given->variant, &cause)) {
        failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
        return NULL;
    }
    return task_variant(task, given->variant, opening.defaults, error);
}

static bool hunt_time(Call *call, const Given *given, Hunt *hunt, Outcome *outcome,
                      GError **error) {
    Phase phase;
    Opening opening = given->opening;

    if (!parse_phase(hunt->task, given->phase, &phase, error) ||
        !call_prepare(call, &opening.defaults, error)) {
        return false;
    }
    g_autoptr(Subject) subject = open_subject(hunt->task, given, opening, error);
    if (subject != NULL && subject->source.compiler_messages != NULL) {
        return failure(error, EXIT_WRONG, "%s does not compile:\n%s", subject->name,
                       subject->source.compiler_messages);
    }
    if (subject == NULL ||
        (package_of(hunt->task) != NULL && !package_hunt_prepare(hunt, subject, error))) {
        return false;
    }
    return time_hunt_run(hunt, subject, phase, outcome, error);
}

/* An input on which the subject times out is what a hunt for time hopes for. */
static ExitStatus status_of(const Outcome *outcome) {
    if (status_is_faulty(outcome_status(outcome->kind))) {
        return EXIT_WRONG;
    }
    return outcome->kind == OUTCOME_DECLINED ? EXIT_USAGE : EXIT_OK;
}

static void print_best(const Hunt *hunt, const Outcome *outcome, const char *path) {
    if (hunt->best->name != NULL) {
        say("it is %s", hunt->best->name);
    }
    if (outcome_ok(outcome)) {
        printf("%s %" PRIu64 "%s\n", hunt->metric->name, hunt->best_value,
               hunt->metric == &time_metric ? " ns" : "");
    } else {
        printf("%s: %s\n", outcome_name(outcome->kind), outcome->detail);
    }
    printf("saved in %s\n", path);
    if (hunt->best_command != NULL) {
        g_autofree char *line = package_hunt_line(hunt);
        g_autofree char *beside = format_printable(input_case(hunt->best)->name, false);
        g_autofree char *printable = format_printable(line, false);
        printf("Add this to generators.yaml, in the group of %s:\n%s\n", beside, printable);
    } else if (package_of(hunt->task) != NULL && outcome_ok(outcome)) {
        puts("That is one of the package's cases: no input was shown to be slower.");
    }
}

static void say_tries(const Hunt *hunt) {
    const char *ending = interrupt_seen() ? "interrupted after" : "tried";
    if (hunt->metric == &time_metric) {
        say("%s %s inputs", ending, format_count(hunt->tries).text);
    } else {
        say("%s %s inputs; with --tries %" PRIu64 " this command finds the same one again", ending,
            format_count(hunt->tries).text, hunt->best_try);
    }
}

static bool search(Call *call, const Given *given, Hunt *hunt, GError **error) {
    g_autofree char *name = g_strdup_printf("%s-%s.in", hunt->task->name, hunt->metric->name);
    g_autofree char *wanted =
        given->output != NULL ? g_strdup(given->output) : task_place_for(hunt->task, name, error);
    char *const code[] = {(char *)(given->solver != NULL ? given->solver : given->program), NULL};
    if (wanted == NULL || !file_check_distinct(wanted, code, error) ||
        !file_check_writable(wanted, given->force || given->output == NULL, error)) {
        return false;
    }
    Outcome outcome = {OUTCOME_OK, ""};
    interrupt_catch();
    const bool searched = hunt->metric == &time_metric
                              ? hunt_time(call, given, hunt, &outcome, error)
                              : hunt_run(hunt, error);
    g_autofree char *path =
        searched ? input_save(hunt->best, wanted, given->force && given->output != NULL, error)
                 : NULL;
    if (path == NULL) {
        return false;
    }
    print_best(hunt, &outcome, path);
    if (!outcome_ok(&outcome)) {
        call->status = status_of(&outcome);
        return true;
    }
    say_tries(hunt);
    call->status = interrupt_seen() ? EXIT_INTERRUPTED : EXIT_OK;
    return true;
}

static bool run(Call *call, GError **error) {
    Given given = {.opening = opening_for(PURPOSE_CHECK)};
    g_auto(Hunt) hunt = {.seed = 1, .seconds = 60, .most_tries = UINT64_MAX};
    const Option options[] = {
        option_text("maximize", "METRIC", &given.metric, "time, or a count from 'gridlab list'"),
        option_text("variant", "V", &given.variant, "For time: this variant's"),
        option_text("solver", "FILE", &given.solver, "For time: your solver's"),
        option_text("program", "PROGRAM", &given.program, "For time: your program's"),
        OWN_CODE_OPTIONS(given.opening),
        option_text("phase", "PHASE", &given.phase,
                    "For a variant's time: of this phase (default: total)"),
        option_number("seconds", "N", &hunt.seconds, (NumberRange){0.001, MOST_SECONDS},
                      "Search for this long (default: 60)"),
        option_uint64("tries", "N", &hunt.most_tries, (WholeRange){1, UINT64_MAX},
                      "Stop after N inputs, which repeats a search for a count exactly"),
        option_uint64("seed", "S", &hunt.seed, ANY_SEED, "The search's seed (default: 1)"),
        option_text("size", "N", &given.size,
                    "The N of the first line, or a folder's {size} (default: the largest)"),
        option_text("family", "F", &given.family, "In a folder: only this workload's generator"),
        option_text("steps", "K", &given.steps,
                    "The K or Q of the first line (default: the judge's hardest)"),
        option_output("FILE", &given.output,
                      "Where the best input goes (default: a new file here)"),
        option_flag("force", &given.force, "Replace FILE if it exists"),
        {0},
    };
    if (!call_parse(call, options, 1, 1, error) || !parse_task(call->words[0], &hunt.task, error)) {
        return false;
    }
    if (call_has(call, "tries") && !call_has(call, "seconds")) {
        hunt.seconds = MOST_SECONDS;
    }
    if (builtin_problem(hunt.task) != NULL) {
        return set_up_builtin(&given, &hunt, error) && search(call, &given, &hunt, error);
    }
    if (package_of(hunt.task) != NULL) {
        return set_up_package(&given, &hunt, error) && search(call, &given, &hunt, error);
    }
    g_autoptr(Suite) suite = suite_of_folder(hunt.task, error);
    return suite != NULL && set_up_folder(&given, &hunt, suite, error) &&
           search(call, &given, &hunt, error);
}

const Command hunt_command = {
    "hunt", "PROBLEM --maximize METRIC",
    "Search for the input that maximizes a metric. Ctrl-C keeps the best so far.\n"
    "In a contest package it maximizes time, and prints the line for generators.yaml.",
    "gridlab hunt tanks --maximize rounds --seconds 10", run};
