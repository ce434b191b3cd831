/* The judge's table of hooks for a problem's folder. */
#include "bench/judge/kinds/folder_judge.h"

#include "bench/judge/check/excerpt.h"

/* Each generated input takes a process to make, so there are fewer than for a built-in problem. */
enum { USUAL_CASES = 30 };

enum { MOST_RANKING_FILES = 4 };

typedef struct {
    const Batch *batch;
    Trial *smallest; /* the failure on the smallest input so far */
} Retrying;

static bool fails_alike(void *context, const Test *candidate, GError **error) {
    const Retrying *retrying = context;
    const Batch *batch = retrying->batch;
    g_auto(Trial) trial = {0};
    if (!trial_run(batch->task, batch->subject, candidate, batch->limit.seconds, &trial, error) ||
        trial.outcome.kind != retrying->smallest->outcome.kind) {
        return false;
    }
    trial_move(retrying->smallest, &trial);
    return true;
}

/* Only a wrong answer and a crash come quickly enough to be tried again and again. An output that
 * runs into its limit counts as wrong, but takes long to come. */
static bool explain_failure(const Batch *batch, SubjectCheck *check, GError **error) {
    Trial *failure = &check->failure;
    const OutcomeKind kind = failure->outcome.kind;
    if ((kind != OUTCOME_WRONG && kind != OUTCOME_CRASH) ||
        failure->report.ending == ENDING_TOO_MUCH_OUTPUT) {
        return true;
    }
    check->is_shrunk = true;
    return folder_shrink(check->judging, check->found_on, fails_alike, &(Retrying){batch, failure},
                         error);
}

static SanitizerPlan plan_sanitizers(const Judging *judging) {
    if (!judging->settings.whole_inputs) {
        return sanitizer_plan_spread(judging->tests);
    }
    return (SanitizerPlan){
        .tests = g_ptr_array_ref(judging->tests), .run = batch_run_once, .is_patient = true};
}

static void append_evidence(const SubjectCheck *check, GString *out) {
    const Trial *failure = &check->failure;
    g_autoptr(GBytes) input = test_input_bytes(failure->test, NULL);
    excerpt_append_bytes("input", input, out);
    if (failure->outcome.kind == OUTCOME_WRONG) {
        g_autoptr(GBytes) actual = g_bytes_new_static(failure->output->str, failure->output->len);
        excerpt_append_bytes("expected output", failure->test->answer.bytes, out);
        excerpt_append_bytes("actual output", actual, out);
    }
}

/* A class is ranked on the largest inputs that it has passed. Those are the last MOST_RANKING_FILES
 * tests, without any that has under half the bytes of the very last. */
static Suite *ranking_suite(const Judging *judging, guint *percent, GError **error G_GNUC_UNUSED) {
    const Task *task = judging->task;
    const guint count = judging->tests->len;
    const double largest = tests_at(judging->tests, count - 1)->input->bytes;
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (guint i = count - MIN(count, MOST_RANKING_FILES); i < count; i++) {
        const Test *test = tests_at(judging->tests, i);
        if (2 * test->input->bytes >= largest) {
            /* A saved answer lies beside the name that was given, which may be a link. */
            g_strv_builder_add(files, folder_test_order(test) != NULL ? test->input->path
                                                                      : test->input->name);
        }
    }
    Suite *suite = suite_new();
    Workload *workload = suite_add(suite, task->name, task);
    workload->files = g_strv_builder_end(files);
    workload->budget_seconds = 1 + 2 * task->limits.seconds * judging->settings.time_factor;
    *percent = 100;
    return suite;
}

/* The time limit is the user's own, for this machine, so it needs no factor. It is often many
 * seconds, so the first test that is too slow ends a check. */
const JudgeKind folder_judge = {.usual_cases = USUAL_CASES,
                                .usual_time_factor = 1,
                                .most_slow_tests = 1,
                                .names_failing_input = true,
                                .make_tests = folder_make_tests,
                                .run_test = batch_run_by_rule,
                                .explain_failure = explain_failure,
                                .shrink = folder_shrink,
                                .plan_sanitizers = plan_sanitizers,
                                .append_evidence = append_evidence,
                                .ranking_suite = ranking_suite};
