#include "bench/judge/check/many_inputs.h"

#include "bench/core/base/scratch.h"
#include "bench/core/subject/runner.h"
#include "bench/core/task/verdict.h"

/* Fewer do not repay the runner's own start. More would not fit a command line. */
enum { FEWEST_TESTS = 20, MOST_TESTS = 5000, CPU_SECONDS = 20 };

static void take_output(const Batch *batch, guint index, const char *text) {
    const Test *test = batch_test(batch, index);
    g_auto(Trial) result = {.instance = instance_copy(test->instance),
                            .expected = test->expected,
                            .output = g_string_new(text),
                            .messages = g_strdup("")};
    task_judge_numbers(batch->subject->problem, &result.expected, result.output, &result.outcome,
                       &result.note);
    if (outcome_ok(&result.outcome)) {
        trial_move(&batch->results[index], &result);
    }
}

bool many_inputs_run(Batch *batch, GError **error) {
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < batch->tests->len && chosen->len < MOST_TESTS; i++) {
        if (batch_test(batch, i)->kind == TEST_RANDOM &&
            !instance_is_large(batch_test(batch, i)->instance)) {
            g_array_append_val(chosen, i);
        }
    }
    if (batch->subject->many_inputs_argv == NULL || chosen->len < FEWEST_TESTS) {
        return true;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < chosen->len; i++) {
        g_ptr_array_add(paths, scratch_new_path());
        if (!instance_write(batch_test(batch, g_array_index(chosen, guint, i))->instance,
                            g_ptr_array_index(paths, i), error)) {
            return false;
        }
    }
    const RunnerSpec spec = {.subject = batch->subject,
                             .paths = paths,
                             .mode = RUN_TOGETHER,
                             .limits = subject_limits_of(batch->subject, CPU_SECONDS)};
    g_auto(Runner) runner = {0};
    if (!runner_open(&runner, spec, error) || !runner_solve(&runner, error)) {
        return false;
    }
    batch_open(batch);
    for (guint i = 0; i < chosen->len; i++) {
        take_output(batch, g_array_index(chosen, guint, i), runner_output(&runner, i)->str);
    }
    return true;
}
