#include "bench/judge/check_subject.h"

#include <math.h>

#include "bench/judge/diagnosis.h"
#include "bench/judge/many_inputs.h"
#include "bench/judge/time_out.h"

/* What the large inputs may take before some are cut short. */
static const double LARGE_SECONDS = 3;

/* After a large input has timed out, one more may, in case a wrong answer is still to come. */
static bool watch(void *context, const TestResult *result) {
    guint *time_outs = context;
    return outcome_ok(&result->outcome) ||
           (test_result_timed_out(result) && instance_is_large(result->instance) &&
            ++*time_outs < 2);
}

/* Over the tests before `end`. */
static void tally(const Batch *batch, guint end, SubjectCheck *check) {
    check->failing.passed = check->shortened = 0;
    for (guint i = 0; i < end; i++) {
        const TestResult *result = batch_result(batch, i);
        if (result == NULL || !outcome_ok(&result->outcome)) {
            continue;
        }
        check->failing.passed++;
        check->shortened += result->instance->steps != batch_test(batch, i)->instance->steps;
        if (report_time_ns(&result->report) >= check->slowest_ns) {
            check->slowest_ns = report_time_ns(&result->report);
            check->slowest = batch_test(batch, i);
        }
        check->peak_bytes = MAX(check->peak_bytes, result->report.peak_bytes);
        check->message_bytes = MAX(check->message_bytes, result->message_bytes);
        check->left_children |= result->report.left_children;
        check->note = check->note != NULL ? check->note : result->note;
    }
}

/* Wrong comes before slow. The number of tests if none failed. */
static guint first_failure(const Batch *batch) {
    guint first_slow = batch->tests->len;
    for (guint i = 0; i < batch->tests->len; i++) {
        const TestResult *result = batch_result(batch, i);
        if (result != NULL && test_result_timed_out(result)) {
            first_slow = MIN(first_slow, i);
        } else if (result != NULL && !outcome_ok(&result->outcome)) {
            return i;
        }
    }
    return first_slow;
}

/* The failure leaves the batch. If it passes when it is run again, the batch goes on. */
static bool find_failure(Batch *batch, bool thorough, SubjectCheck *check, GError **error) {
    for (;;) {
        if (!batch_run(batch, "checking", watch, &(guint){0}, error)) {
            return false;
        }
        const guint index = first_failure(batch);
        const bool slow =
            index < batch->tests->len && test_result_timed_out(&batch->results[index]);
        tally(batch, slow ? batch->tests->len : index, check);
        if (index == batch->tests->len) {
            return true;
        }
        test_result_move(&check->result, &batch->results[index]);
        if (!check->result.not_loaded) {
            failing_record(&check->failing, check->result.instance, batch_test(batch, index)->name);
        }
        if (thorough && test_result_timed_out(&check->result) &&
            !time_out_settle(batch, check, error)) {
            return false;
        }
        if (!outcome_ok(&check->result.outcome)) {
            return true;
        }
        test_result_move(&batch->results[index], &check->result);
        g_clear_pointer(&check->failing.instance, gridlab_instance_free);
    }
}

/* A solver is called many times in one process, which a program never is. */
static bool call_repeatedly(const Batch *batch, Outcome *outcome, GError **error) {
    return batch->subject->kind == SUBJECT_PROGRAM ||
           test_run_together(batch->subject, batch->cpu_seconds, batch->tests, outcome, error);
}

bool check_subject(const Subject *subject, const GPtrArray *tests, CheckSettings settings,
                   SubjectCheck *check, GError **error) {
    g_auto(Batch) batch = {.subject = subject,
                           .tests = tests,
                           .cpu_seconds = language_seconds(subject->language, subject->problem) *
                                          settings.time_factor,
                           .large_seconds = settings.whole_inputs ? INFINITY : LARGE_SECONDS};
    Outcome together = {OUTCOME_OK, ""};
    if (!settings.thorough && subject->kind != SUBJECT_PROGRAM) {
        if (!call_repeatedly(&batch, &together, error) || outcome_ok(&together)) {
            return *error == NULL;
        }
    }
    if ((settings.thorough && !many_inputs_run(&batch, error)) ||
        !find_failure(&batch, settings.thorough, check, error) ||
        (settings.thorough && !diagnosis_make(&batch, check, error))) {
        return false;
    }
    if (!outcome_ok(&check->result.outcome)) {
        return true;
    }
    if (settings.thorough && !call_repeatedly(&batch, &together, error)) {
        return false;
    }
    if (!outcome_ok(&together)) {
        check->result.outcome = outcome_new(together.kind,
                                            "it keeps state between calls, or changes its input: "
                                            "each input passes alone, but among others it %s",
                                            together.detail);
    }
    return true;
}

void subject_check_clear(SubjectCheck *check) {
    gridlab_instance_free(check->failing.instance);
    test_result_clear(&check->result);
    test_result_clear(&check->faster);
    g_free(check->no_sanitizers);
}
