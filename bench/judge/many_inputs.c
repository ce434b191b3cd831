#include "bench/judge/many_inputs.h"

#include "bench/subject/answers.h"
#include "bench/support/scratch.h"

#define OUTPUT "gridlab-output "

/* Fewer do not repay the runner's own start. More would not fit a command line. */
enum { FEWEST_TESTS = 20, MOST_TESTS = 5000, CPU_SECONDS = 20 };

static void take_output(const Batch *batch, guint index, const char *text) {
    const Test *test = batch_test(batch, index);
    g_auto(TestResult) result = {.instance = instance_copy(test->instance),
                                 .expected = test->expected,
                                 .output = g_string_new(text),
                                 .messages = g_strdup("")};
    result.given = answer_parse(result.output);
    answer_judge(batch->subject->problem, &result.expected, &result.given, &result.outcome,
                 &result.note);
    if (outcome_ok(&result.outcome)) {
        test_result_move(&batch->results[index], &result);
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
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)batch->subject->many_inputs_argv);
    for (guint i = 0; i < chosen->len; i++) {
        g_autofree char *path = scratch_new_path();
        g_strv_builder_add(builder, path);
        if (!instance_write(batch_test(batch, g_array_index(chosen, guint, i))->instance, path,
                            error)) {
            return false;
        }
    }
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_auto(Child) child = {0};
    if (!child_run((ChildCommand){.argv = (const char *const *)argv,
                                  .limits = subject_limits_of(batch->subject, CPU_SECONDS)},
                   &child, error)) {
        return false;
    }
    batch_open(batch);
    g_auto(GStrv) lines = g_strsplit(child.output->str, "\n", -1);
    for (guint i = 0; i < chosen->len && lines[i] != NULL && g_str_has_prefix(lines[i], OUTPUT);
         i++) {
        take_output(batch, g_array_index(chosen, guint, i), lines[i] + strlen(OUTPUT));
    }
    return true;
}
