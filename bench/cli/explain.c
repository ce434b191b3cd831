#include <math.h>

#include "bench/cli/explain_output.h"
#include "bench/cli/judging.h"
#include "bench/cli/subjects.h"
#include "bench/subject/answers.h"
#include "bench/subject/reference.h"
#include "bench/support/format.h"
#include "bench/support/instances.h"
#include "bench/support/interrupt.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"

/* callgrind takes about two seconds for this many instructions. No machine runs as many in
 * CLEARLY_QUICK_NS, so the choice of input never depends on a clock. */
static const double MOST_INSTRUCTIONS = 150e6;
static const double CLEARLY_QUICK_NS = 4e6;
enum { PROBED_SHARE = 32, REFERENCE_SECONDS = 600 };

typedef struct {
    char *rules, *input, *format, *phase, *against;
    GStrv recipes;
} Given;

/* Writes the input, and runs each subject on it plainly. Only right answers are explained. */
static bool run_plainly(Explanation *explanation, const Instance *instance, const char *path,
                        GError **error) {
    if (!instance_write(instance, path, error)) {
        return false;
    }
    gridlab_answer expected;
    for (guint i = 0; i < explanation->count; i++) {
        Outcome *outcome = &explanation->counts[i].outcome;
        const gridlab_answer *given = &explanation->counts[i].answer;
        const char *note = NULL;
        const Rules rules = explanation->subjects[i]->rules;
        const bool solved = i > 0 && rules == explanation->subjects[i - 1]->rules;
        if ((!solved && !reference_solve(instance, rules, REFERENCE_SECONDS, &expected, error)) ||
            !counts_run(explanation->subjects[i], explanation->phase, path, &explanation->counts[i],
                        error)) {
            return false;
        }
        answer_judge(instance->problem, &expected, given, outcome, &note);
        if (!outcome_ok(outcome)) {
            return failure(error, outcome->kind == OUTCOME_DECLINED ? EXIT_USAGE : EXIT_WRONG,
                           "%s: %s: %s", explanation->subjects[i]->name,
                           outcome_name(outcome->kind), outcome->detail);
        }
    }
    return true;
}

static bool simulate(Explanation *explanation, const char *path, GError **error) {
    bool going = true;
    for (guint i = 0; going && i < explanation->count; i++) {
        going = counts_simulate(explanation->subjects[i], explanation->phase, path,
                                &explanation->counts[i], error);
    }
    return going;
}

/* Counts the first few steps, and then as many as those show to be affordable. */
static bool count_affordably(Explanation *explanation, Instance *instance, const char *path,
                             GError **error) {
    const uint32_t all = instance->steps;
    double slowest = 0;
    for (guint i = 0; i < explanation->count; i++) {
        slowest = fmax(slowest, explanation->counts[i].cpu_ns);
    }
    if (slowest < CLEARLY_QUICK_NS || instance->problem->ends_by_itself || all < PROBED_SHARE ||
        explanation->phase.kind == PHASE_ANSWER) {
        return simulate(explanation, path, error);
    }
    instance->steps = all / PROBED_SHARE;
    if (!run_plainly(explanation, instance, path, error) || !simulate(explanation, path, error)) {
        return false;
    }
    double per_step = 0;
    for (guint i = 0; i < explanation->count; i++) {
        per_step = fmax(per_step, explanation->counts[i].sample.figures[FIGURE_INSTRUCTIONS] /
                                      instance->steps);
    }
    uint32_t steps = all;
    while (steps > instance->steps && steps * per_step > MOST_INSTRUCTIONS) {
        steps /= 2;
    }
    if (steps <= instance->steps) {
        return true;
    }
    instance->steps = steps;
    return run_plainly(explanation, instance, path, error) && simulate(explanation, path, error);
}

static bool take_counts(Explanation *explanation, const Problem *problem, const char *given,
                        GError **error) {
    g_autofree char *saved = g_strdup_printf("cases/%s/judge-worst.in", problem->name);
    g_autofree char *usual = paths_data(saved);
    if (given == NULL && !g_file_test(usual, G_FILE_TEST_EXISTS)) {
        return failure(error, EXIT_USAGE, "%s has no saved case judge-worst.in; give --input",
                       problem->name);
    }
    g_autoptr(Instance) instance =
        scratch_open(error) ? instance_load(problem, given != NULL ? given : usual, error) : NULL;
    if (instance == NULL) {
        return false;
    }
    g_autofree char *path = scratch_path("input");
    explanation->input = given != NULL ? given : "judge-worst.in";
    explanation->all_steps = instance->steps;
    const bool counted = run_plainly(explanation, instance, path, error) &&
                         (given != NULL ? simulate(explanation, path, error)
                                        : count_affordably(explanation, instance, path, error));
    explanation->steps = instance->steps;
    return counted;
}

static bool check_countable(const Subject *subject, Phase phase, GError **error) {
    if (!outcome_ok(&subject->unfit)) {
        return failure(error, EXIT_WRONG, "%s: %s", subject->name,
                       subject->compiler_messages != NULL ? subject->compiler_messages
                                                          : subject->unfit.detail);
    }
    return (phase.kind == PHASE_TOTAL || subject->kind == SUBJECT_VARIANT ||
            failure(error, EXIT_USAGE, "only a built-in variant has phases, and %s is not one",
                    subject->name)) &&
           counts_possible(subject, error);
}

static bool explain(Call *call, const Given *given, GError **error) {
    Opening opening = {.purpose = PURPOSE_COUNT};
    OutputFormat format = OUTPUT_TABLE;
    g_auto(Explanation) explanation = {0};
    if (!parse_problem(call->words[0], &opening.problem, error) ||
        !parse_rules(given->rules, &opening.rules, error) ||
        !parse_format(given->format, &format, error) ||
        !parse_phase(opening.problem, given->phase, &explanation.phase, error)) {
        return false;
    }
    interrupt_catch();
    g_autoptr(Build) build = build_open(paths_root(), error);
    opening.defaults = (VariantDefaults){build, isa_best(), 1};
    g_autoptr(GPtrArray) subjects = build != NULL ? open_subjects(call->words + 1, given->against,
                                                                  given->recipes, opening, error)
                                                  : NULL;
    if (subjects == NULL) {
        return false;
    }
    if (subjects->len > G_N_ELEMENTS(explanation.subjects)) {
        return failure(error, EXIT_USAGE,
                       "explain takes two subjects at most, so give one --build");
    }
    for (; explanation.count < subjects->len; explanation.count++) {
        explanation.subjects[explanation.count] = g_ptr_array_index(subjects, explanation.count);
        if (!check_countable(explanation.subjects[explanation.count], explanation.phase, error)) {
            return false;
        }
    }
    if (!take_counts(&explanation, opening.problem, given->input, error)) {
        return false;
    }
    explanation_print(&explanation, format);
    return true;
}

static bool run(Call *call, GError **error) {
    Given given = {0};
    const GOptionEntry options[] = {
        OPTION("input", 0, given.input, "FILE",
               "The input (default: the judge's worst, cut short for slow code)"),
        OPTION("phase", 0, given.phase, "PHASE",
               "For variants: total, steps, answer, or a stage such as rotate"),
        OPTION("against", 0, given.against, "REVISION",
               "Set the file beside itself as git has it there"),
        OPTIONS("build", given.recipes, "'CC FLAGS'", "Build C and C++ like this"),
        RULES_OPTION(given.rules),
        OPTION("format", 0, given.format, "F", "table (the default), markdown or csv"),
        {0},
    };
    const bool done = call_parse(call, options, 2, 3, error) && explain(call, &given, error);
    options_free(options);
    return done;
}

const Command explain_command = {
    "explain", "PROBLEM SUBJECT [SUBJECT]",
    "Count what one solve does, and show its hottest lines.\n"
    "A SUBJECT is a variant, your solver, or your program in C or C++.",
    "gridlab explain trees vector-insert age-buckets", run};
