#include "bench/judge/diagnosis.h"

#include <math.h>

#include "bench/judge/habits.h"
#include "bench/judge/sanitizers.h"
#include "bench/judge/suspects.h"
#include "bench/judge/time_out.h"

enum { SHRINK_SECONDS = 20 };

typedef struct {
    const Batch *batch;
    Suspects *suspects;
    TestResult *kept; /* of the smallest failing input so far */
} Shrinking;

/* Inputs near a failing one are the best test of a suspect. */
static bool still_fails(void *context, const Instance *candidate, GError **error) {
    const Shrinking *shrinking = context;
    const double seconds = fmax(batch_brief_seconds(shrinking->batch, candidate),
                                2 * test_result_seconds(shrinking->kept));
    g_auto(TestResult) result = {0};
    if (!test_run(shrinking->batch->subject, seconds, &(Test){.instance = (Instance *)candidate},
                  &result, error)) {
        return false;
    }
    suspects_observe(shrinking->suspects, &result);
    const bool fails = result.outcome.kind == shrinking->kept->outcome.kind;
    if (fails) {
        test_result_move(shrinking->kept, &result);
    }
    return fails;
}

/* The small inputs that passed rule out most suspects, before any plays a large one. */
static bool shrink_and_name_rule(Batch *batch, SubjectCheck *check, GError **error) {
    g_auto(Suspects) suspects = suspects_new(batch->subject);
    for (guint i = 0; i < batch->tests->len; i++) {
        if (batch_result(batch, i) != NULL) {
            suspects_observe(&suspects, batch_result(batch, i));
        }
    }
    const bool shows_something = suspects_observe(&suspects, &check->result);
    if (!test_result_timed_out(&check->result) &&
        !failing_shrink(&check->failing, still_fails,
                        &(Shrinking){batch, &suspects, &check->result}, SHRINK_SECONDS, error)) {
        return false;
    }
    if (!shows_something || suspects.left->len == 0) {
        return true;
    }
    batch->brief = true;
    batch->large_seconds = fmin(batch->large_seconds, 1);
    if (!batch_run(batch, "looking for the cause", suspects_observe, &suspects, error)) {
        return false;
    }
    check->cause = suspects_cause(&suspects);
    return true;
}

static bool explain_slowness(const Batch *batch, SubjectCheck *check, GError **error) {
    return hot_lines_find(batch->subject, check->failing.instance, check->hot_lines, error) &&
           time_out_try_faster(batch, check, error);
}

static bool explain_failure(Batch *batch, SubjectCheck *check, GError **error) {
    const TestResult *result = &check->result;
    const bool waited = result->report.ending == ENDING_OUT_OF_TIME;
    const bool ran_away =
        result->outcome.kind == OUTCOME_ENDLESS || result->outcome.kind == OUTCOME_OUT_OF_MEMORY;
    if (waited) {
        return true;
    }
    if (batch->subject->kind == SUBJECT_PROGRAM &&
        !habits_find(batch, result, &check->cause, error)) {
        return false;
    }
    if (check->cause.mistakes[0] != NULL) {
        check->failing.shrunk = !instance_is_large(check->failing.instance);
        return true; /* anything else would be about the nonsense that it has read */
    }
    if ((result->outcome.kind != OUTCOME_OUT_OF_MEMORY &&
         !shrink_and_name_rule(batch, check, error)) ||
        !sanitizers_explain(batch, check, error)) {
        return false;
    }
    if (!source_line_known(&check->line) && result->outcome.kind != OUTCOME_WRONG) {
        check->line = source_line_of_trace(batch->subject, result->messages);
    }
    return !ran_away || source_line_known(&check->line) ||
           hot_lines_find(batch->subject, check->failing.instance, check->hot_lines, error);
}

bool diagnosis_make(Batch *batch, SubjectCheck *check, GError **error) {
    const OutcomeKind kind = check->result.outcome.kind;
    if (kind != OUTCOME_OK && kind != OUTCOME_TOO_SLOW) {
        return check->failing.instance == NULL || kind == OUTCOME_DECLINED ||
               explain_failure(batch, check, error);
    }
    if (!sanitizers_search(batch, check, error)) {
        return false;
    }
    if (check->result.outcome.kind == OUTCOME_TOO_SLOW) {
        return explain_slowness(batch, check, error);
    }
    return !outcome_ok(&check->result.outcome) ||
           !subject_check_over_limit(check, batch->subject) ||
           hot_lines_find(batch->subject, check->slowest->instance, check->hot_lines, error);
}
