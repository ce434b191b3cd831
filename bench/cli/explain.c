#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/core/base/words.h"
#include "bench/tools/diff/entrants.h"
#include "bench/tools/explain/explanation_text.h"

static bool check_combinations(const Call *call, const Sides *sides, const Explanation *explanation,
                               OutputFormat format, GError **error) {
    if (explanation->only_run_seconds > 0 &&
        !call_refuse(call, WORDS("asm", "keep-callgrind", "folded", "format"),
                     "does not go with --only-run, which finds nothing out", error)) {
        return false;
    }
    if (explanation->with_loops && format == OUTPUT_CSV) {
        return failure(error, EXIT_USAGE, "--asm has no CSV");
    }
    if (call_has(call, "make") && sides->recipes != NULL) {
        return failure(error, EXIT_USAGE, "give --make or --build, not both");
    }
    return !sides->commands.is_swept ||
           failure(error, EXIT_USAGE, "explain takes no sweep, so give each --set one value");
}

static bool check_outputs(const Explanation *explanation, const char *folded, GError **error) {
    return (!explanation->keeps_callgrind || file_check_creatable("callgrind.out", error)) &&
           (folded == NULL || file_check_output(folded, false, "choose another name", error));
}

static bool run(Call *call, GError **error) {
    Opening opening = opening_for(PURPOSE_COUNT);
    g_auto(Sides) sides = {0};
    const char *input = NULL;
    const char *phase = NULL;
    OutputFormat format = OUTPUT_TABLE;
    const char *folded = NULL;
    g_auto(Explanation) explanation = {0};
    const Option options[] = {
        option_text("input", "FILE", &input,
                    "The input (default: the judge's worst, cut short for slow code)"),
        option_text("phase", "PHASE", &phase,
                    "For variants: total, steps, answer, or a stage such as rotate"),
        option_text("against", "REVISION", &sides.revision,
                    "Set the file beside itself as git has it there"),
        option_text("make", "'COMMAND'", &opening.make,
                    "Run this in a copy of the repository; CODE starts with what it makes"),
        option_list("build", "'CC FLAGS'", &sides.recipes, "Build C and C++ like this"),
        option_flag("asm", &explanation.with_loops, "Show the instructions of the hottest loop"),
        option_flag("keep-callgrind", &explanation.keeps_callgrind,
                    "Write callgrind.out, for KCachegrind"),
        option_text("folded", "FILE", &folded, "Write the stacks, for speedscope or a flame graph"),
        option_number("only-run", "SECONDS", &explanation.only_run_seconds,
                      (NumberRange){0.01, 3600},
                      "Just solve over and over, for perf record to watch"),
        option_any_output(),
        COMMAND_OPTIONS(sides.commands),
        USER_CODE_OPTIONS(opening),
        option_format(&format),
        {0},
    };
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_unref);
    if (!call_parse(call, options, 1, 3, error) || !parse_sides(call, &sides, error) ||
        !parse_phase(sides.task, phase, &explanation.phase, error)) {
        return false;
    }
    explanation.task = sides.task;
    if (!check_combinations(call, &sides, &explanation, format, error) ||
        !check_outputs(&explanation, folded, error) ||
        !call_prepare(call, &opening.defaults, error) ||
        !entrants_add_sides(subjects, &sides, opening, error) ||
        !explanation_make(&explanation, subjects, input, error)) {
        return false;
    }
    if (explanation.only_run_seconds == 0) {
        explanation_print(&explanation, format);
    }
    return (!explanation.keeps_callgrind || explanation_keep_callgrind(&explanation, error)) &&
           (folded == NULL || explanation_write_folded(&explanation, folded, error));
}

const Command explain_command = {"explain", "[PROBLEM] CODE [CODE]",
                                 "Show where one solve spends its time, and count what it does.\n"
                                 "CODE is a variant, your solver, your program, or a command.",
                                 "gridlab explain trees vector-insert age-buckets", run};
