#include "bench/cli/command.h"
#include "bench/explain/explanation_text.h"
#include "bench/race/entrants.h"

static bool run(Call *call, GError **error) {
    Opening opening = opening_for(PURPOSE_COUNT);
    Sides sides = {0};
    const char *input = NULL;
    const char *phase = NULL;
    OutputFormat format = OUTPUT_TABLE;
    const Option options[] = {
        option_text("input", "FILE", &input,
                    "The input (default: the judge's worst, cut short for slow code)"),
        option_text("phase", "PHASE", &phase,
                    "For variants: total, steps, answer, or a stage such as rotate"),
        option_text("against", "REVISION", &sides.revision,
                    "Set the file beside itself as git has it there"),
        option_list("build", "'CC FLAGS'", &sides.recipes, "Build C and C++ like this"),
        OWN_CODE_OPTIONS(opening),
        option_format(&format),
        {0},
    };
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_unref);
    g_auto(Explanation) explanation = {0};
    if (!call_parse(call, options, 2, 3, error) ||
        !parse_problem(call->words[0], &opening.problem, error) ||
        !parse_phase(opening.problem, phase, &explanation.phase, error)) {
        return false;
    }
    sides.words = call->words + 1;
    if (!call_prepare(call, &opening.defaults, error) ||
        !entrants_add_sides(subjects, &sides, opening, error) ||
        !explanation_make(&explanation, subjects, input, error)) {
        return false;
    }
    explanation_print(&explanation, format);
    return true;
}

const Command explain_command = {
    "explain", "PROBLEM SUBJECT [SUBJECT]",
    "Count what one solve does, and show its hottest lines.\n"
    "A SUBJECT is a variant, your solver, or your program in C or C++.",
    "gridlab explain trees vector-insert age-buckets", run};
