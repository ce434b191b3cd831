#include "bench/tools/explain/explanation.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/pool.h"
#include "bench/core/libexec/predictor.h"
#include "bench/core/task/verdict.h"
#include "bench/lab/plan/suites.h"
#include "bench/lab/plan/sweep.h"

/* callgrind takes under a second for MOST_INSTRUCTIONS. A solve that is quicker than
 * CLEARLY_QUICK_NS is counted whole at once. No machine runs that many instructions in that time,
 * so the choice of input never depends on a clock. */
static const double MOST_INSTRUCTIONS = 60e6;
static const double CLEARLY_QUICK_NS = 2e6;
enum { PROBED_SHARE = 32, REFERENCE_SECONDS = 600 };

/* A command's input cannot be cut short. One that takes this long needs about ten seconds under
 * callgrind. */
static const double LONGEST_COUNTED_COMMAND_NS = 0.1e9;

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

static const char *path_of(const Input *input) {
    return input != NULL ? input->path : NULL;
}

/* Gives `answer` what the output of that subject is held against. Where the task has no answer,
 * that is the first one's output. */
static bool find_answer(const Explanation *explanation, guint index, const Input *input,
                        Answer *answer, GError **error) {
    const Task *task = explanation->task;
    const Rules rules = explanation->subjects[index]->rules;
    if (index > 0 && rules == explanation->subjects[index - 1]->rules) {
        return true;
    }
    if (!task_can_answer(task, input)) {
        answer_take_output(answer, explanation->counts[0].output, "the first subject's output");
        return true;
    }
    return task_solve_whole(task, input, rules, task_solve_seconds(task, REFERENCE_SECONDS), answer,
                            error);
}

/* Runs each subject plainly. Only right answers are explained. `input` may be NULL. */
static bool run_plainly(Explanation *explanation, const Input *input, GError **error) {
    explanation->steps = input != NULL ? input->steps : NAN;
    g_auto(Answer) answer = {0};
    for (guint i = 0; i < explanation->count; i++) {
        const Subject *subject = explanation->subjects[i];
        Counts *counts = &explanation->counts[i];
        Outcome *outcome = &counts->outcome;
        if (!counts_run(subject, explanation->phase, path_of(input), counts, error) ||
            !find_answer(explanation, i, input, &answer, error) ||
            !task_judge(explanation->task, (Submission){input, &answer, subject, counts->output},
                        outcome, NULL, error)) {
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

static bool count_one(Explanation *explanation, guint index, const char *path, GError **error) {
    const Subject *subject = explanation->subjects[index];
    Counts *counts = &explanation->counts[index];
    if (subject_runs_as_typed(subject) && counts->cpu_ns > LONGEST_COUNTED_COMMAND_NS &&
        !explanation->keeps_callgrind) {
        counts->note =
            g_strdup("it would be slow under valgrind, so only --keep-callgrind counts it");
        return true;
    }
    return counts_simulate(subject, explanation->phase, path, counts, error);
}

/* The jobs on one input are numbered: first one to count each subject, and then one to sample each.
 */
typedef struct {
    Explanation *explanation;
    const char *path;
    guint first;
} Jobs;

static bool do_job(void *context, guint index, GError **error) {
    const Jobs *jobs = context;
    Explanation *explanation = jobs->explanation;
    const guint subject = (jobs->first + index) % explanation->count;
    if (jobs->first + index < explanation->count) {
        return count_one(explanation, subject, jobs->path, error);
    }
    return times_take(explanation->subjects[subject], explanation->phase, jobs->path,
                      explanation->with_loops, &explanation->times[subject], error);
}

/* Counts do not depend on the clock, and a share of the samples hardly does, so the jobs run side
 * by side. But threads need the CPUs for themselves, and a user's command may not bear a twin. */
static bool do_jobs(Explanation *explanation, const char *path, bool counts, bool samples,
                    GError **error) {
    Jobs jobs = {explanation, path, counts ? 0 : explanation->count};
    const guint count = (samples ? 2 : 1) * explanation->count - jobs.first;
    bool runs_alone = false;
    for (guint i = 0; i < explanation->count; i++) {
        const Subject *subject = explanation->subjects[i];
        runs_alone |=
            subject->command != NULL || subject->threads > 1 || explanation->counts[i].has_threads;
    }
    predictor_flush_here(); /* it is measured now, while nothing else runs */
    bool going = runs_alone || pool_run(count, do_job, &jobs, "counting and sampling", error);
    for (guint i = 0; runs_alone && going && i < count; i++) {
        going = do_job(&jobs, i, error);
    }
    return going;
}

/* Replaces `*cut` by the input's first steps, and runs those plainly. */
static bool take_first_steps(Explanation *explanation, const Input *whole, uint32_t steps,
                             Input **cut, GError **error) {
    g_clear_pointer(cut, input_free);
    *cut = task_cut_short(explanation->task, whole, steps, error);
    return *cut != NULL && run_plainly(explanation, *cut, error);
}

/* Counts the first few steps, and then examines as many as those show to be affordable. */
static bool examine_affordably(Explanation *explanation, const Input *whole, GError **error) {
    const uint32_t all = (uint32_t)whole->steps;
    double slowest = 0;
    for (guint i = 0; i < explanation->count; i++) {
        slowest = fmax(slowest, explanation->counts[i].cpu_ns);
    }
    if (slowest < CLEARLY_QUICK_NS || explanation->task->steps.ends_by_itself ||
        all < PROBED_SHARE || explanation->phase.kind == PHASE_ANSWER) {
        return do_jobs(explanation, whole->path, true, true, error);
    }
    const uint32_t probed = all / PROBED_SHARE;
    g_autoptr(Input) cut = NULL;
    if (!take_first_steps(explanation, whole, probed, &cut, error) ||
        !do_jobs(explanation, cut->path, true, false, error)) {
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
    const bool takes_more = steps > probed;
    return (!takes_more || take_first_steps(explanation, whole, steps, &cut, error)) &&
           do_jobs(explanation, cut->path, takes_more, true, error);
}

static bool check_examined(const Explanation *explanation, GError **error) {
    for (guint i = 0; i < explanation->count; i++) {
        const Times *times = &explanation->times[i];
        if (times->profile == NULL && explanation->counts[i].profile == NULL) {
            return failure(error, EXIT_SYSTEM, "%s has no samples (%s) and no counts (%s)",
                           explanation->subjects[i]->name, times->note,
                           explanation->counts[i].note);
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
    g_autoptr(Input) input = NULL;
    if (given != NULL || explanation->subjects[0]->command == NULL) {
        input = given != NULL ? task_take_file(task, given, error) : usual_input(task, error);
        if (input == NULL) {
            return false;
        }
        explanation->input = g_strdup(input->name);
    }
    if (!run_plainly(explanation, input, error)) {
        return false;
    }
    explanation->all_steps = explanation->steps;
    if (explanation->only_run_seconds > 0) {
        return only_run(explanation, path_of(input), error);
    }
    const bool may_cut = given == NULL && input != NULL && task_can_cut_short(task);
    const bool examined = may_cut ? examine_affordably(explanation, input, error)
                                  : do_jobs(explanation, path_of(input), true, true, error);
    return examined && check_examined(explanation, error);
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

bool explanation_write_folded(const Explanation *explanation, const char *path, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < explanation->count; i++) {
        const Times *times = &explanation->times[i];
        const char *name = explanation->subjects[i]->name;
        if (times->profile == NULL) {
            return failure(error, EXIT_SYSTEM, "%s has no stacks for %s: %s", name, path,
                           times->note);
        }
        callers_append_folded(times->callers, explanation->count > 1 ? name : NULL,
                              times->solve_ns / (double)times->profile->cost, text);
    }
    return file_write(path, text, false, error);
}

void explanation_clear(Explanation *explanation) {
    g_clear_pointer(&explanation->input, g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(explanation->subjects); i++) {
        counts_clear(&explanation->counts[i]);
        times_clear(&explanation->times[i]);
    }
}
