#include "bench/tools/explain/explanation.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/task/verdict.h"
#include "bench/lab/plan/suites.h"
#include "bench/lab/plan/sweep.h"

/* callgrind takes about two seconds for MOST_INSTRUCTIONS. A solve that is quicker than
 * CLEARLY_QUICK_NS is counted whole at once. No machine runs that many instructions in that time,
 * so the choice of input never depends on a clock. */
static const double MOST_INSTRUCTIONS = 150e6;
static const double CLEARLY_QUICK_NS = 4e6;
enum { PROBED_SHARE = 32, REFERENCE_SECONDS = 600 };

static const double LARGEST_USUAL_BYTES = 1 << 20;

/* The first workload's largest input of at most LARGEST_USUAL_BYTES, or else its smallest. */
static Input *input_of_first_workload(const Task *task, GError **error) {
    g_autoptr(Suite) suite = suite_of_folder_required(task, error);
    if (suite == NULL) {
        return NULL;
    }
    const Workload *workload = suite_workload(suite, 0);
    if (workload->files != NULL) {
        return task_take_file(task, workload->files[0], error);
    }
    const SweepPoint point = sweep_point(workload, 0);
    InputOrder order = sweep_order(workload, &point, 1);
    g_autoptr(Input) chosen = NULL;
    for (guint i = 0; i < workload->sizes->len; i++) {
        order.size = g_array_index(workload->sizes, int64_t, i);
        g_autoptr(Input) input = task_generate(task, &order, error);
        if (input == NULL) {
            return NULL;
        }
        if (chosen != NULL && input->bytes > LARGEST_USUAL_BYTES) {
            break;
        }
        g_clear_pointer(&chosen, input_free);
        chosen = g_steal_pointer(&input);
    }
    return g_steal_pointer(&chosen);
}

static Input *usual_input(const Task *task, GError **error) {
    Input *input = NULL;
    if (!task_typical_input(task, &input, error)) {
        return NULL;
    }
    return input != NULL ? input : input_of_first_workload(task, error);
}

/* Runs each subject plainly. Only right answers are explained. */
static bool run_plainly(Explanation *explanation, const Input *input, GError **error) {
    const Task *task = explanation->task;
    const double seconds = task_solve_seconds(task, REFERENCE_SECONDS);
    explanation->steps = input->steps;
    g_auto(Answer) answer = {0};
    for (guint i = 0; i < explanation->count; i++) {
        const Subject *subject = explanation->subjects[i];
        Counts *counts = &explanation->counts[i];
        Outcome *outcome = &counts->outcome;
        const bool needs_answer = i == 0 || subject->rules != explanation->subjects[i - 1]->rules;
        if (needs_answer &&
            !task_solve_whole(task, input, subject->rules, seconds, &answer, error)) {
            return false;
        }
        if (!counts_run(subject, explanation->phase, input->path, counts, error) ||
            !task_judge(task, (Submission){input, &answer, subject, counts->output}, outcome, NULL,
                        error)) {
            return false;
        }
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

/* Replaces the input by its first steps, and counts those. */
static bool count_first_steps(Explanation *explanation, const Input *whole, uint32_t steps,
                              Input **cut, GError **error) {
    g_clear_pointer(cut, input_free);
    *cut = task_cut_short(explanation->task, whole, steps, error);
    return *cut != NULL && run_plainly(explanation, *cut, error) &&
           simulate(explanation, (*cut)->path, error);
}

/* Counts the first few steps, and then as many as those show to be affordable. `*cut` stays NULL if
 * it counts the whole input. */
static bool count_affordably(Explanation *explanation, const Input *whole, Input **cut,
                             GError **error) {
    const uint32_t all = (uint32_t)whole->steps;
    double slowest = 0;
    for (guint i = 0; i < explanation->count; i++) {
        slowest = fmax(slowest, explanation->counts[i].cpu_ns);
    }
    if (slowest < CLEARLY_QUICK_NS || explanation->task->steps.ends_by_itself ||
        all < PROBED_SHARE || explanation->phase.kind == PHASE_ANSWER) {
        return simulate(explanation, whole->path, error);
    }
    const uint32_t probed = all / PROBED_SHARE;
    if (!count_first_steps(explanation, whole, probed, cut, error)) {
        return false;
    }
    double per_step = 0; /* it stays 0 if valgrind can count no subject */
    for (guint i = 0; i < explanation->count; i++) {
        per_step =
            fmax(per_step, explanation->counts[i].sample.figures[FIGURE_INSTRUCTIONS] / probed);
    }
    uint32_t steps = all;
    while (steps > probed && steps * per_step > MOST_INSTRUCTIONS) {
        steps /= 2;
    }
    return steps <= probed || count_first_steps(explanation, whole, steps, cut, error);
}

/* Takes the times on the input that was counted, so that times and counts can stand side by side.
 */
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

static bool examine(Explanation *explanation, const char *given, GError **error) {
    const Task *task = explanation->task;
    g_autoptr(Input) input =
        given != NULL ? task_take_file(task, given, error) : usual_input(task, error);
    if (input == NULL) {
        return false;
    }
    explanation->input = g_strdup(input->name);
    explanation->all_steps = input->steps;
    if (!run_plainly(explanation, input, error)) {
        return false;
    }
    if (explanation->only_run_seconds > 0) {
        return only_run(explanation, input->path, error);
    }
    g_autoptr(Input) cut = NULL;
    const bool may_cut = given == NULL && task_can_cut_short(task);
    const bool counted = may_cut ? count_affordably(explanation, input, &cut, error)
                                 : simulate(explanation, input->path, error);
    return counted && take_times(explanation, cut != NULL ? cut->path : input->path, error);
}

static bool check_explainable(const Subject *subject, Phase phase, GError **error) {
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
        if (!check_explainable(explanation->subjects[i], explanation->phase, error)) {
            return false;
        }
    }
    return examine(explanation, input, error);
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
    g_clear_pointer(&explanation->input, g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(explanation->subjects); i++) {
        counts_clear(&explanation->counts[i]);
        times_clear(&explanation->times[i]);
    }
}
