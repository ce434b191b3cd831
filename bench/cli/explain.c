#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/tools/diff/entrants.h"
#include "bench/tools/explain/explanation_text.h"

static bool run(Call *call, GError **error) {
    Opening opening = opening_for(PURPOSE_COUNT);
    Sides sides = {0};
    const char *input = NULL;
    const char *phase = NULL;
    OutputFormat format = OUTPUT_TABLE;
    bool keeps_callgrind = false;
    g_auto(Explanation) explanation = {0};
    const Option options[] = {
        option_text("input", "FILE", &input,
                    "The input (default: the judge's worst, cut short for slow code)"),
        option_text("phase", "PHASE", &phase,
                    "For variants: total, steps, answer, or a stage such as rotate"),
        option_text("against", "REVISION", &sides.revision,
                    "Set the file beside itself as git has it there"),
        option_list("build", "'CC FLAGS'", &sides.recipes, "Build C and C++ like this"),
        option_flag("asm", &explanation.with_loops, "Show the instructions of the hottest loop"),
        option_flag("keep-callgrind", &keeps_callgrind, "Write callgrind.out, for KCachegrind"),
        option_number("only-run", "SECONDS", &explanation.only_run_seconds,
                      (NumberRange){0.01, 3600},
                      "Just solve over and over, for perf record to watch"),
        USER_CODE_OPTIONS(opening),
        option_format(&format),
        {0},
    };
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_unref);
    if (!call_parse(call, options, 1, 3, error) || !parse_sides(call, &sides, error) ||
        !parse_phase(sides.task, phase, &explanation.phase, error)) {
        return false;
    }
    const bool only_runs = explanation.only_run_seconds > 0;
    if (only_runs && (explanation.with_loops || keeps_callgrind || call_has(call, "format"))) {
        return failure(
            error, EXIT_USAGE,
            "--only-run finds nothing out, so it takes no --asm, --keep-callgrind or --format");
    }
    if (explanation.with_loops && format == OUTPUT_CSV) {
        return failure(error, EXIT_USAGE, "--asm has no CSV");
    }
    if (keeps_callgrind && !file_check_creatable("callgrind.out", error)) {
        return false;
    }
    explanation.task = sides.task;
    if (!call_prepare(call, &opening.defaults, error) ||
        !entrants_add_sides(subjects, &sides, opening, error)) {
        return false;
    }
    entrants_trust_first(subjects, sides.task, "the first subject");
    if (!explanation_make(&explanation, subjects, input, error)) {
        return false;
    }
    if (!only_runs) {
        explanation_print(&explanation, format);
    }
    return !keeps_callgrind || explanation_keep_callgrind(&explanation, error);
}

const Command explain_command = {"explain",
                                 "PROBLEM SUBJECT [SUBJECT] | SUBJECT [SUBJECT] --input FILE",
                                 "Show where one solve spends its time, and count what it does.\n"
                                 "A SUBJECT is a variant, your solver, or your program.",
                                 "gridlab explain trees vector-insert age-buckets", run};
