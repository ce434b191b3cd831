#include "bench/judge/check/check_subject.h"

#include "bench/judge/check/many_inputs.h"
#include "bench/judge/diagnose/diagnosis.h"

/* After a large input was too slow, one more may be, in case a wrong answer is still to come. */
static bool watch(void *context, const Trial *result) {
    guint *slow_inputs = context;
    if (result->outcome.kind == OUTCOME_TOO_SLOW && instance_is_large(result->instance)) {
        ++*slow_inputs;
        return *slow_inputs < 2;
    }
    return outcome_ok(&result->outcome);
}

/* Over the tests before `end`. */
static void tally(const Batch *batch, guint end, SubjectCheck *check) {
    for (guint i = 0; i < end; i++) {
        const Trial *result = batch_result(batch, i);
        if (result == NULL || !outcome_ok(&result->outcome)) {
            continue;
        }
        check->failing.passed++;
        if (report_time_ns(&result->report) >= check->slowest_ns) {
            check->slowest_ns = report_time_ns(&result->report);
            check->slowest = batch_test(batch, i);
        }
        check->peak_bytes = MAX(check->peak_bytes, result->report.peak_bytes);
        check->message_bytes = MAX(check->message_bytes, result->message_bytes);
        check->left_children |= result->report.left_children;
        if (check->note == NULL) {
            check->note = result->note;
        }
    }
}

/* Wrong comes before slow. The number of tests if none failed. */
static guint first_failure(const Batch *batch) {
    guint first_slow = batch->tests->len;
    for (guint i = 0; i < batch->tests->len; i++) {
        const Trial *result = batch_result(batch, i);
        if (result != NULL && result->outcome.kind == OUTCOME_TOO_SLOW) {
            first_slow = MIN(first_slow, i);
        } else if (result != NULL && !outcome_ok(&result->outcome)) {
            return i;
        }
    }
    return first_slow;
}

/* The failure leaves the batch. */
static bool find_failure(Batch *batch, SubjectCheck *check, GError **error) {
    guint slow_inputs = 0;
    if (!batch_run(batch, "checking", watch, &slow_inputs, error)) {
        return false;
    }
    const guint count = batch->tests->len;
    const guint index = first_failure(batch);
    if (index == count) {
        tally(batch, count, check);
        return true;
    }
    tally(batch, batch->results[index].outcome.kind == OUTCOME_TOO_SLOW ? count : index, check);
    trial_move(&check->result, &batch->results[index]);
    if (!check->result.not_loaded) {
        failing_record(&check->failing, check->result.instance, batch_test(batch, index)->name);
    }
    return trial_find_refusal(batch->subject, &check->result, &check->refusal, error);
}

/* A solver is called many times in one process, which a program never is. Every input has passed
 * alone, and two calls of each get several times as long, so slowness is not taken for state. */
static bool look_for_state(const Batch *batch, SubjectCheck *check, GError **error) {
    double alone_seconds = 0;
    for (guint i = 0; i < batch->tests->len; i++) {
        alone_seconds += (double)batch_result(batch, i)->report.wall_ns / 1e9;
    }
    Outcome together;
    if (!trial_run_together(batch->subject, batch->cpu_seconds + 10 * alone_seconds, batch->tests,
                            &together, error)) {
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

bool check_subject(const Subject *subject, const GPtrArray *tests, CheckSettings settings,
                   SubjectCheck *check, GError **error) {
    const bool is_program = subject->kind == SUBJECT_PROGRAM;
    g_auto(Batch) batch = {.subject = subject,
                           .tests = tests,
                           .cpu_seconds = language_seconds(subject->language, &subject->limits) *
                                          settings.time_factor,
                           .judges_time = settings.thorough};
    if (!settings.thorough && !is_program) {
        Outcome together;
        if (!trial_run_together(subject, batch.cpu_seconds, tests, &together, error)) {
            return false;
        }
        if (outcome_ok(&together)) {
            return true;
        }
    }
    if (settings.thorough && !many_inputs_run(&batch, error)) {
        return false;
    }
    if (!find_failure(&batch, check, error)) {
        return false;
    }
    if (settings.thorough && !diagnosis_make(&batch, settings.whole_inputs, check, error)) {
        return false;
    }
    if (is_program || !outcome_ok(&check->result.outcome)) {
        return true;
    }
    return look_for_state(&batch, check, error);
}

void subject_check_clear(SubjectCheck *check) {
    gridlab_instance_free(check->failing.instance);
    trial_clear(&check->result);
    trial_clear(&check->faster);
    g_free(check->no_sanitizers);
    g_free(check->refusal);
}
