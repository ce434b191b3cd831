#include "bench/cli/command.h"
#include "bench/tools/kinds/kinds.h"

static const double MOST_SECONDS = 1e9;

static bool check_subjects(const Hunt *hunt, const char *phase, GError **error) {
    const bool for_time = hunt_is_for_time(hunt);
    const char *const subjects[] = {hunt->variant, hunt->solver, hunt->program};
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
    return phase == NULL || hunt->variant != NULL ||
           failure(error, EXIT_USAGE, "--phase needs --variant");
}

static bool run(Call *call, GError **error) {
    g_auto(Hunt) hunt = {
        .seed = 1, .most_tries = UINT64_MAX, .seconds = 60, .opening = opening_for(PURPOSE_CHECK)};
    const char *phase = NULL;
    const Option options[] = {
        option_text("maximize", "METRIC", &hunt.metric, "time, or a count from 'gridlab list'"),
        option_text("variant", "V", &hunt.variant, "For time: this variant's"),
        option_text("solver", "FILE", &hunt.solver, "For time: your solver's"),
        option_text("program", "PROGRAM", &hunt.program, "For time: your program's"),
        USER_CODE_OPTIONS(hunt.opening),
        option_text("phase", "PHASE", &phase,
                    "For a variant's time: of this phase (default: total)"),
        option_number("seconds", "N", &hunt.seconds, (NumberRange){0.001, MOST_SECONDS},
                      "Search for this long (default: 60)"),
        option_uint64("tries", "N", &hunt.most_tries, (WholeRange){1, UINT64_MAX},
                      "Stop after N inputs, which repeats a search for a count exactly"),
        option_uint64("seed", "S", &hunt.seed, ANY_SEED, "The search's seed (default: 1)"),
        option_text("size", "N", &hunt.size,
                    "The N of the first line, or a folder's {size} (default: the largest)"),
        option_text("family", "F", &hunt.family, "In a folder: only this workload's generator"),
        option_text("steps", "K", &hunt.steps,
                    "The K or Q of the first line (default: the judge's hardest)"),
        option_output("FILE", &hunt.output, "Where the best input goes (default: a new file here)"),
        option_flag("force", &hunt.may_replace, "Replace FILE if it exists"),
        {0},
    };
    if (!call_parse(call, options, 1, 1, error) || !parse_task(call->words[0], &hunt.task, error)) {
        return false;
    }
    if (call_has(call, "tries") && !call_has(call, "seconds")) {
        hunt.seconds = MOST_SECONDS;
    }
    if (!kind_commands(hunt.task)->plan_hunt(&hunt, error) ||
        !check_subjects(&hunt, phase, error) ||
        !parse_phase(hunt.task, phase, &hunt.phase, error)) {
        return false;
    }
    return (!hunt_is_for_time(&hunt) || call_prepare(call, &hunt.opening.defaults, error)) &&
           hunt_run(&hunt, &call->status, error);
}

const Command hunt_command = {
    "hunt", "PROBLEM --maximize METRIC",
    "Search for the input that maximizes a metric. Ctrl-C keeps the best so far.\n"
    "In a contest package it maximizes time, and prints the line for generators.yaml.",
    "gridlab hunt tanks --maximize rounds --seconds 10", run};
