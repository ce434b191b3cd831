#include "bench/judge/time_out.h"

#include <math.h>

#include "bench/subject/own_code.h"
#include "bench/support/cpu.h"
#include "bench/support/format.h"

enum { SHRINK_SECONDS = 8 };

/* A slow program may run this long, to show how far over it is. */
static double longer_limit(const Batch *batch) {
    return fmax(1.5 * batch->cpu_seconds, fmin(batch->cpu_seconds * 10 / 3, 12));
}

/* A slow program's time grows with its input. One that does not end is quick until it is stuck. */
static bool grew_slow(const Batch *batch, const Instance *instance) {
    for (guint i = 0; instance_is_large(instance) && i < batch->tests->len; i++) {
        const TestResult *result = batch_result(batch, i);
        if (result != NULL && outcome_ok(&result->outcome) &&
            test_result_seconds(result) > batch->small_seconds + batch->cpu_seconds / 30) {
            return true;
        }
    }
    return false;
}

static bool outlasts_brief_run(void *context, const Instance *candidate, GError **error) {
    const Batch *batch = context;
    g_auto(TestResult) result = {0};
    return test_run(batch->subject, batch_brief_seconds(batch, candidate),
                    &(Test){.instance = (Instance *)candidate}, &result, error) &&
           test_result_timed_out(&result);
}

/* Shrunk to where it just outlasts a brief run, a slow program ends in a much longer one. */
static bool try_endless(const Batch *batch, SubjectCheck *check, GError **error) {
    Failing small = {.instance = instance_copy(check->failing.instance)};
    const bool shrunk =
        failing_shrink(&small, outlasts_brief_run, (Batch *)batch, SHRINK_SECONDS, error);
    g_autoptr(Instance) instance = small.instance;
    const double seconds =
        check->failing.passed == 0
            ? 1.5 * batch->cpu_seconds
            : fmin(longer_limit(batch), 1 + 10 * batch_brief_seconds(batch, instance));
    g_auto(TestResult) result = {0};
    if (!shrunk ||
        !test_run(batch->subject, seconds, &(Test){.instance = instance}, &result, error)) {
        return false;
    }
    if (test_result_timed_out(&result)) {
        failing_record(&check->failing, instance, check->failing.found_on);
        check->failing.shrunk = true;
        test_result_move(&check->result, &result);
        check->result.outcome.kind = OUTCOME_ENDLESS;
    }
    return true;
}

/* It reached the cap on wall time before the limit on CPU time. */
static bool settle_wait(TestResult *result, GError **error) {
    const GuardReport *report = &result->report;
    if (report->cpu_ns > report->wall_ns / 100 && cpu_is_overloaded()) {
        return failure(error, EXIT_SYSTEM,
                       "this machine is too busy to judge: in %s the program got %s of CPU time",
                       format_time((double)report->wall_ns).text,
                       format_time((double)report->cpu_ns).text);
    }
    result->outcome.kind = OUTCOME_ENDLESS;
    return true;
}

bool time_out_settle(const Batch *batch, SubjectCheck *check, GError **error) {
    Instance *instance = check->failing.instance;
    if (check->result.report.ending == ENDING_OUT_OF_TIME) {
        return settle_wait(&check->result, error);
    }
    if (!grew_slow(batch, instance) && !try_endless(batch, check, error)) {
        return false;
    }
    TestResult *result = &check->result;
    if (result->outcome.kind == OUTCOME_ENDLESS) {
        return true;
    }
    if (!test_run(batch->subject, longer_limit(batch), &(Test){.instance = instance}, result,
                  error)) {
        return false;
    }
    if (outcome_ok(&result->outcome) && test_result_seconds(result) > batch->cpu_seconds) {
        result->outcome = outcome_new(OUTCOME_TOO_SLOW, "it took %s of CPU time",
                                      format_time(test_result_seconds(result) * 1e9).text);
    }
    return true;
}

bool time_out_try_faster(const Batch *batch, SubjectCheck *check, GError **error) {
    const Subject *subject = batch->subject;
    const Language *faster =
        subject->language->faster != NULL ? language_named(subject->language->faster) : NULL;
    g_autofree char *tool = faster != NULL ? g_find_program_in_path(faster->tool) : NULL;
    if (tool == NULL || subject->file == NULL) {
        return true;
    }
    g_autoptr(Subject) other = subject_reopen(subject, faster, PURPOSE_CHECK, error);
    return other != NULL &&
           (!outcome_ok(&other->unfit) ||
            test_run(other, longer_limit(batch), &(Test){.instance = check->failing.instance},
                     &check->faster, error));
}
