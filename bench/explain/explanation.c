#include "bench/explain/explanation.h"

#include <math.h>

#include "bench/subject/answers.h"
#include "bench/subject/reference.h"
#include "bench/support/files.h"
#include "bench/support/instances.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"

/* callgrind takes about two seconds for this many instructions. No machine runs as many in
 * CLEARLY_QUICK_NS, so the choice of input never depends on a clock. */
static const double MOST_INSTRUCTIONS = 150e6;
static const double CLEARLY_QUICK_NS = 4e6;
enum { PROBED_SHARE = 32, REFERENCE_SECONDS = 600 };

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
    double per_step = 0; /* and so it stays if valgrind can count neither */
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

/* On the input that was counted, so that the two can stand side by side. */
static bool take_times(Explanation *explanation, const char *path, GError **error) {
    for (guint i = 0; i < explanation->count; i++) {
        const Subject *subject = explanation->subjects[i];
        Times *times = &explanation->times[i];
        if (!times_take(subject, explanation->phase, path, explanation->with_loops, times, error)) {
            return false;
        }
        if (times->profile == NULL && explanation->counts[i].profile == NULL) {
            return failure(error, EXIT_SYSTEM, "%s has no samples (%s) and no counts (%s)",
                           subject->name, times->note, explanation->counts[i].note);
        }
    }
    return true;
}

static bool only_run(const Explanation *explanation, const char *path, GError **error) {
    bool going = true;
    for (guint i = 0; going && i < explanation->count; i++) {
        going = times_only_run(explanation->subjects[i], explanation->phase, path,
                               explanation->only_run_seconds, error);
    }
    return going;
}

static bool examine(Explanation *explanation, const Problem *problem, const char *given,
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
    if (!run_plainly(explanation, instance, path, error)) {
        return false;
    }
    if (explanation->only_run_seconds > 0) {
        return only_run(explanation, path, error);
    }
    const bool counted = given != NULL ? simulate(explanation, path, error)
                                       : count_affordably(explanation, instance, path, error);
    explanation->steps = instance->steps;
    return counted && take_times(explanation, path, error);
}

static bool check_subject(const Subject *subject, Phase phase, GError **error) {
    if (!outcome_ok(&subject->unfit)) {
        return failure(error, EXIT_WRONG, "%s: %s", subject->name,
                       subject->compiler_messages != NULL ? subject->compiler_messages
                                                          : subject->unfit.detail);
    }
    if (phase.kind != PHASE_TOTAL && subject->kind != SUBJECT_VARIANT) {
        return failure(error, EXIT_USAGE, "only a built-in variant has phases, and %s is not one",
                       subject->name);
    }
    return true;
}

bool explanation_make(Explanation *explanation, const GPtrArray *subjects, const char *input,
                      GError **error) {
    if (subjects->len > G_N_ELEMENTS(explanation->subjects)) {
        return failure(error, EXIT_USAGE,
                       "explain takes two subjects at most, so give one --build");
    }
    explanation->count = subjects->len;
    for (guint i = 0; i < subjects->len; i++) {
        explanation->subjects[i] = g_ptr_array_index(subjects, i);
        if (!check_subject(explanation->subjects[i], explanation->phase, error)) {
            return false;
        }
    }
    return examine(explanation, explanation->subjects[0]->problem, input, error);
}

bool explanation_keep_callgrind(const Explanation *explanation, GError **error) {
    for (guint i = 0; i < explanation->count; i++) {
        const GString *text = explanation->counts[i].callgrind_file;
        if (text == NULL) {
            continue;
        }
        g_autofree char *path = file_write_new("callgrind.out", text, error);
        if (path == NULL) {
            return false;
        }
        say("wrote %s for %s; open it with kcachegrind", path, explanation->subjects[i]->name);
    }
    return true;
}

void explanation_clear(Explanation *explanation) {
    for (size_t i = 0; i < G_N_ELEMENTS(explanation->subjects); i++) {
        counts_clear(&explanation->counts[i]);
        times_clear(&explanation->times[i]);
    }
}
