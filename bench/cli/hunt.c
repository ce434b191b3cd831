#include <inttypes.h>

#include "bench/cli/judging.h"
#include "bench/search/time_hunt.h"
#include "bench/subject/own_code.h"
#include "bench/support/files.h"
#include "bench/support/format.h"
#include "bench/support/interrupt.h"
#include "bench/support/paths.h"

typedef struct {
    char *rules, *metric, *seconds, *tries, *seed, *size, *steps, *output, *variant, *solver,
        *program, *phase;
    gboolean force;
} Given;

static const Metric time_metric = {.name = "time"};

static bool check_subjects(const Given *given, bool for_time, GError **error) {
    const int32_t subjects =
        (given->variant != NULL) + (given->solver != NULL) + (given->program != NULL);
    if (subjects != for_time) {
        return failure(error, EXIT_USAGE,
                       for_time ? "--maximize time needs one of --variant, --solver and --program"
                                : "--variant, --solver and --program go only with --maximize time");
    }
    return given->phase == NULL || given->variant != NULL ||
           failure(error, EXIT_USAGE, "--phase needs --variant");
}

static bool set_up(const Call *call, const Given *given, Hunt *hunt, GError **error) {
    int64_t size = 0;
    int64_t steps = 0;
    *hunt = (Hunt){.seed = 1, .seconds = given->tries != NULL ? 1e9 : 60, .most_tries = UINT64_MAX};
    if (!parse_problem(call->words[0], &hunt->problem, error) ||
        !parse_shape(hunt->problem, given->size, given->steps, &size, &steps, error) ||
        !parse_decimal("--seconds", given->seconds, 0.001, 1e9, &hunt->seconds, error) ||
        !parse_whole("--tries", given->tries, 1, UINT64_MAX, &hunt->most_tries, error) ||
        !parse_whole("--seed", given->seed, 0, UINT64_MAX, &hunt->seed, error)) {
        return false;
    }
    const Problem *problem = hunt->problem;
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

static Subject *open_subject(const Given *given, const Problem *problem, const Build *build,
                             GError **error) {
    const VariantDefaults defaults = {build, isa_best(), 1};
    gridlab_error cause;
    if (given->variant == NULL) {
        Opening opening = {.problem = problem,
                           .defaults = defaults,
                           .purpose = PURPOSE_CHECK,
                           .wanted = given->solver != NULL ? WANTED_SOLVER : WANTED_PROGRAM};
        if (!parse_rules(given->rules, &opening.rules, error)) {
            return NULL;
        }
        return subject_open(given->solver != NULL ? given->solver : given->program, &opening,
                            error);
    }
    if (!subject_variant_valid(problem, given->variant, &cause)) {
        failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
        return NULL;
    }
    return subject_variant(problem, given->variant, defaults);
}

static bool hunt_time(const Given *given, Hunt *hunt, Outcome *outcome, GError **error) {
    Phase phase;
    g_autoptr(Build) build = parse_phase(hunt->problem, given->phase, &phase, error)
                                 ? build_open(paths_root(), error)
                                 : NULL;
    g_autoptr(Subject) subject =
        build != NULL ? open_subject(given, hunt->problem, build, error) : NULL;
    if (subject != NULL && subject->compiler_messages != NULL) {
        return failure(error, EXIT_WRONG, "%s does not compile:\n%s", subject->name,
                       subject->compiler_messages);
    }
    return subject != NULL && time_hunt_run(hunt, subject, phase, outcome, error);
}

static bool search(Call *call, const Given *given, GError **error) {
    Hunt hunt;
    if (!set_up(call, given, &hunt, error)) {
        return false;
    }
    g_autofree char *usual = g_strdup_printf("%s-%s.in", hunt.problem->name, hunt.metric->name);
    const char *wanted = given->output != NULL ? given->output : usual;
    const bool for_time = hunt.metric == &time_metric;
    Outcome outcome = {OUTCOME_OK, ""};
    interrupt_catch();
    const bool searched =
        file_check_writable(wanted, given->force || given->output == NULL, error) &&
        (for_time ? hunt_time(given, &hunt, &outcome, error) : hunt_run(&hunt, error));
    g_autoptr(Instance) best = hunt.best;
    g_autofree char *path =
        searched ? instance_save(best, wanted, given->force && given->output != NULL, error) : NULL;
    if (path == NULL) {
        return false;
    }
    if (!outcome_ok(&outcome)) {
        printf("%s: %s\nsaved in %s\n", outcome_name(outcome.kind), outcome.detail, path);
        call->status = status_is_faulty(outcome_status(outcome.kind))
                           ? EXIT_WRONG
                           : (outcome.kind == OUTCOME_DECLINED ? EXIT_USAGE : EXIT_OK);
        return true;
    }
    printf("%s %" PRIu64 "%s\nsaved in %s\n", hunt.metric->name, hunt.best_value,
           for_time ? " ns" : "", path);
    say(for_time ? "%s %s inputs"
                 : "%s %s inputs; with --tries %" PRIu64 " this command finds the same one again",
        interrupt_seen() ? "interrupted after" : "tried", format_count(hunt.tries).text,
        hunt.best_try);
    call->status = interrupt_seen() ? EXIT_INTERRUPTED : EXIT_OK;
    return true;
}

static bool run(Call *call, GError **error) {
    Given given = {0};
    const GOptionEntry options[] = {
        OPTION("maximize", 0, given.metric, "METRIC", "time, or a count from 'gridlab list'"),
        OPTION("variant", 0, given.variant, "V", "For time: this variant's"),
        OPTION("solver", 0, given.solver, "FILE", "For time: your solver's"),
        OPTION("program", 0, given.program, "PROGRAM", "For time: your program's"),
        RULES_OPTION(given.rules),
        OPTION("phase", 0, given.phase, "PHASE",
               "For a variant's time: of this phase (default: total)"),
        OPTION("seconds", 0, given.seconds, "N", "Search for this long (default: 60)"),
        OPTION("tries", 0, given.tries, "N",
               "Stop after N inputs, which repeats a search for a count exactly"),
        OPTION("seed", 0, given.seed, "S", "The search's seed (default: 1)"),
        OPTION("size", 0, given.size, "N",
               "The N of the first line (default: the judge's largest)"),
        OPTION("steps", 0, given.steps, "K",
               "The K or Q of the first line (default: the judge's hardest)"),
        OPTION("output", 'o', given.output, "FILE",
               "Where the best input goes (default: a new file here)"),
        FLAG("force", given.force, "Replace FILE if it exists"),
        {0},
    };
    const bool done = call_parse(call, options, 1, 1, error) && search(call, &given, error);
    options_free(options);
    return done;
}

const Command hunt_command = {
    "hunt", "PROBLEM --maximize METRIC",
    "Search for the input that maximizes a metric.\nCtrl-C keeps the best so far.",
    "gridlab hunt tanks --maximize rounds --seconds 10", run};
