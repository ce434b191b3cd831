#include "bench/judge/check/trial.h"

#include "bench/core/base/files.h"
#include "bench/core/base/scratch.h"
#include "bench/core/subject/reference.h"
#include "bench/core/subject/refusal.h"
#include "bench/core/task/verdict.h"

void trial_clear(Trial *result) {
    if (result->output != NULL) {
        g_string_free(result->output, TRUE);
    }
    gridlab_instance_free(result->instance);
    g_free(result->messages);
    *result = (Trial){0};
}

void trial_move(Trial *to, Trial *from) {
    trial_clear(to);
    *to = *from;
    *from = (Trial){0};
}

static void remove_file(gpointer path) {
    remove(path);
    g_free(path);
}

/* Adds the input's file to `paths`. */
static bool prepare(const Subject *subject, const Test *test, GPtrArray *paths,
                    gridlab_answer *expected, GError **error) {
    *expected = test->expected;
    if (!scratch_open(error) ||
        (expected->count == 0 &&
         !reference_solve_here(test->instance, subject->rules, expected, error))) {
        return false;
    }
    g_autoptr(GString) text = instance_text(test->instance);
    g_string_prepend(text, test->before != NULL ? test->before : "");
    g_ptr_array_add(paths, scratch_new_path());
    return file_write(g_ptr_array_index(paths, paths->len - 1), text, false, error);
}

static void take_run(Trial *result, Runner *runner) {
    const Child *child = runner->child;
    result->outcome = runner->outcome;
    result->not_loaded = runner->not_loaded;
    result->report = child->report;
    result->messages = g_strdup(child->last_messages != NULL ? child->last_messages->str : "");
    result->message_bytes = child->message_bytes;
    result->output = g_ptr_array_steal_index(runner->outputs, 0);
    if (outcome_ok(&runner->outcome) && subject_has_worker(runner->spec.subject)) {
        result->report.wall_ns = (uint64_t)runner->cost_ns; /* without the worker's start */
    }
}

bool trial_run(const Subject *subject, double cpu_seconds, const Test *test, Trial *result,
               GError **error) {
    g_auto(Trial) own = {.instance = instance_copy(test->instance)};
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(remove_file);
    const RunnerSpec spec = {.subject = subject, .limits = subject_limits_of(subject, cpu_seconds)};
    g_auto(Runner) runner = {0};
    if (!prepare(subject, test, paths, &own.expected, error) ||
        !runner_run(&runner, spec, g_ptr_array_index(paths, 0), error)) {
        return false;
    }
    take_run(&own, &runner);
    task_judge_numbers(subject->problem, &own.expected, own.output, &own.outcome, &own.note);
    trial_move(result, &own);
    return true;
}

bool trial_would_pass(const Trial *trial, const gridlab_answer *expected, const GString *output) {
    Outcome outcome = {OUTCOME_OK, ""};
    task_judge_numbers(trial->instance->problem, expected, output, &outcome, NULL);
    return outcome_ok(&outcome);
}

bool trial_find_refusal(const Subject *subject, const Trial *failed, char **refusal,
                        GError **error) {
    g_autofree char *path = scratch_new_path();
    const RunnerSpec spec = {.subject = subject, .limits = subject_limits(subject)};
    return !refusal_may_explain(&failed->outcome) ||
           (instance_write(failed->instance, path, error) &&
            refusal_find(spec, path, refusal, error));
}

static bool run_in_one_worker(const Subject *subject, double cpu_seconds, Test *const *tests,
                              guint count, Outcome *outcome, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(remove_file);
    gridlab_answer expected[MAX_INPUTS];
    for (guint i = 0; i < count; i++) {
        if (!prepare(subject, tests[i], paths, &expected[i], error)) {
            return false;
        }
    }
    RunnerSpec spec = {
        .subject = subject, .paths = paths, .limits = subject_limits_of(subject, cpu_seconds)};
    spec.limits.memory_bytes *= 16; /* a leak is no fault, and adds up over the calls */
    g_auto(Runner) runner = {0};
    if (!runner_open(&runner, spec, error) || !runner_solve(&runner, error) ||
        !runner_solve(&runner, error) || !runner_collect(&runner, error)) {
        return false;
    }
    *outcome = runner.outcome;
    for (guint i = 0; i < count; i++) {
        task_judge_numbers(subject->problem, &expected[i], runner_output(&runner, i), outcome,
                           NULL);
    }
    if (runner.changed_input > 0) {
        task_judge_numbers(subject->problem, &expected[runner.changed_input - 1], runner.changed_to,
                           outcome, NULL);
    }
    return true;
}

bool trial_run_together(const Subject *subject, double cpu_seconds, const GPtrArray *tests,
                        Outcome *outcome, GError **error) {
    bool going = true;
    *outcome = (Outcome){OUTCOME_OK, ""};
    for (guint first = 0; going && first < tests->len && outcome_ok(outcome); first += MAX_INPUTS) {
        going = run_in_one_worker(subject, cpu_seconds, (Test *const *)tests->pdata + first,
                                  MIN(tests->len - first, MAX_INPUTS), outcome, error);
    }
    return going;
}
