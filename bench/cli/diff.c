#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/tools/diff/diff_text.h"
#include "bench/tools/diff/history_text.h"

static bool check_combinations(const Call *call, const Diff *diff, GError **error) {
    const Sides *sides = &diff->sides;
    const bool has_one_file = sides->words[1] == NULL;
    const guint recipes = sides->recipes != NULL ? g_strv_length(sides->recipes) : 0;
    const bool has_revisions = sides->revision != NULL || diff->range != NULL;
    if (diff->opening.make != NULL && (!has_one_file || !has_revisions || recipes > 0)) {
        return failure(error, EXIT_USAGE,
                       "--make takes the one file that it makes, with --against or --history, and "
                       "no --build");
    }
    if (diff->range != NULL) {
        if (!has_one_file || recipes > 1 || sides->revision != NULL) {
            return failure(error, EXIT_USAGE,
                           "--history takes one file and at most one --build, and no --against");
        }
        return true;
    }
    if (has_one_file && sides->revision == NULL && (recipes == 0 || recipes > 2)) {
        return failure(
            error, EXIT_USAGE,
            "diff needs OLD and NEW, or one file with --against, --history, or one or two --build");
    }
    return !call_has(call, "chart") || failure(error, EXIT_USAGE, "--chart needs --history");
}

static bool check_new_file(const char *path, GError **error) {
    return path == NULL || file_check_output(path, false, "choose another name", error);
}

static bool check_outputs(const Diff *diff, const char *chart, const char *output, GError **error) {
    const bool draws_here = diff->range != NULL && chart == NULL;
    return check_new_file(chart, error) && check_new_file(output, error) &&
           (!draws_here || file_check_creatable("history.svg", error));
}

static bool run(Call *call, GError **error) {
    g_auto(Diff) diff = {.opening = opening_for(PURPOSE_TIME), .choices = choices_new()};
    Choices *choices = &diff.choices;
    Stopping *stopping = &choices->stopping;
    OutputFormat format = OUTPUT_TABLE;
    const char *chart = NULL;
    const char *output = NULL;
    const Option options[] = {
        option_text("against", "REVISION", &diff.sides.revision, "OLD is FILE as git has it there"),
        option_text("history", "RANGE", &diff.range,
                    "Find the commits of that range where FILE's speed changed"),
        option_text("make", "'COMMAND'", &diff.opening.make,
                    "Run this in a checkout of each side; FILE is what it makes"),
        option_distinct_list("input", "FILE", &diff.inputs,
                             "Time these inputs (default: a few hard ones)"),
        option_distinct_list("build", "'CC FLAGS'", &diff.sides.recipes,
                             "Build C and C++ like this; with one FILE, race the builds"),
        option_any_output(),
        BENCHMARK_OPTIONS(diff.sides.commands),
        COMMAND_OPTIONS(diff.sides.commands),
        USER_CODE_OPTIONS(diff.opening),
        option_number("margin", "PERCENT", &stopping->margin, MARGIN_RANGE,
                      "The same is an interval within this (default: 1, or 3 for --gbench)"),
        option_number("max-seconds", "S", &stopping->max_seconds, SECONDS_RANGE,
                      "Stop narrowing after this long (default: 10, or 60 for a gate in doubt)"),
        option_gate(&stopping->gate_percent,
                    "Exit with 0 only if NEW is shown to be within this; 4 if beyond, else 5"),
        option_format(&format),
        option_choice("timer", "TIMER", &choices->timer, timer_names,
                      "For two variants: kernel (the default) or process"),
        option_threads(&diff.opening.defaults.threads,
                       "The threads that each side may use (default: 1)"),
        option_number("budget", "SECONDS", &choices->budget_seconds, SECONDS_RANGE,
                      "A longer solve is a timeout (default: 10, or for commands 10 times OLD)"),
        option_race_seed(&choices->seed),
        option_text("chart", "FILE", &chart,
                    "The history's chart, .svg or .png (default: a new file here)"),
        option_output("FILE", &output, "Also write the rounds as a results file"),
        {0},
    };
    if (!call_parse(call, options, 1, 3, error) || !parse_sides(call, &diff.sides, error)) {
        return false;
    }

    stopping->gated = call_has(call, "fail-if-slower");
    const Recording recording = {call->line, output != NULL ? RECORD_NEW : RECORD_NOWHERE, output};
    if (!check_combinations(call, &diff, error) || !check_outputs(&diff, chart, output, error) ||
        !call_prepare(call, &diff.opening.defaults, error) || !diff_run(&diff, recording, error)) {
        return false;
    }
    if (diff.range != NULL) {
        if (!history_print(diff.history, diff.race.results, format, chart, error)) {
            return false;
        }
    } else {
        diff_print(&diff, format);
    }
    call->status = diff_status(&diff);
    return true;
}

const Command diff_command = {
    "diff", "[PROBLEM] OLD NEW | [PROBLEM] FILE --against REVISION",
    "Say whether an edit helped: faster, slower or the same.\n"
    "OLD and NEW are variants, your solvers or your programs. Both are checked first.\n"
    "With no PROBLEM, they are any two commands or programs, and OLD's output is the answer.\n"
    "FILE may have arguments, as in 'build/prog -9 {input}'.\n"
    "With --gbench, they are two builds of a Google Benchmark suite.",
    "gridlab diff firestorm solver.c --against HEAD", run};
