#include "bench/search/hunt.h"

#include <inttypes.h>

#include "bench/cli/command.h"
#include "bench/support/files.h"
#include "bench/support/format.h"
#include "bench/support/interrupt.h"

typedef struct {
    char *metric, *seconds, *tries, *seed, *size, *steps, *output;
    gboolean force;
} Given;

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
    hunt->metric = problem_metric(problem, given->metric != NULL ? given->metric : "", &cause);
    if (hunt->metric == NULL) {
        return failure(error, EXIT_USAGE, "--maximize needs a metric: %s", cause.message);
    }
    hunt->size = size != GRIDLAB_DEFAULT ? (uint32_t)size : problem->size.judge_max;
    hunt->steps = steps != GRIDLAB_DEFAULT ? (uint32_t)steps : problem->families[0].default_steps;
    return true;
}

static bool search(const Call *call, const Given *given, GError **error) {
    Hunt hunt;
    if (!set_up(call, given, &hunt, error)) {
        return false;
    }
    g_autofree char *usual = g_strdup_printf("%s-%s.in", hunt.problem->name, hunt.metric->name);
    const char *wanted = given->output != NULL ? given->output : usual;
    interrupt_catch();
    const bool searched =
        file_check_writable(wanted, given->force || given->output == NULL, error) &&
        hunt_run(&hunt, error);
    g_autoptr(Instance) best = hunt.best;
    g_autofree char *path =
        searched ? instance_save(best, wanted, given->force && given->output != NULL, error) : NULL;
    if (path == NULL) {
        return false;
    }
    printf("%s %" PRIu64 "\nsaved in %s\n", hunt.metric->name, hunt.best_value, path);
    say("%s %s inputs; with --tries %" PRIu64 " this command finds the same one again",
        interrupt_seen() ? "interrupted after" : "tried", format_count(hunt.tries).text,
        hunt.best_try);
    return true;
}

static bool run(Call *call, GError **error) {
    Given given = {0};
    const GOptionEntry options[] = {
        OPTION("maximize", 0, given.metric, "METRIC", "A metric from 'gridlab list'"),
        OPTION("seconds", 0, given.seconds, "N", "Search for this long (default: 60)"),
        OPTION("tries", 0, given.tries, "N", "Stop after N inputs, which repeats a search exactly"),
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
