#include "bench/judge/diagnose/diagnosis.h"

#include <math.h>

#include "bench/core/subject/user_code.h"
#include "bench/judge/diagnose/habits.h"
#include "bench/judge/diagnose/sanitizers.h"
#include "bench/judge/diagnose/suspects.h"

/* Tries in shrinking, which come to some seconds. A runtime that starts slowly gets fewer, and so
 * does a subject that does not end, since each try that it fails lasts until it is stopped. */
enum { SHRINK_TRIES = 6000, SLOW_START_DIVISOR = 10, ENDLESS_DIVISOR = 15 };

static ShrinkBudget shrink_budget(const Batch *batch, guint tries) {
    if (language_starts_slowly(batch->subject->language)) {
        tries /= SLOW_START_DIVISOR;
    }
    return (ShrinkBudget){tries, test_set_largest_work(batch->tests)};
}

static bool outlasts_brief_run(void *context, const Instance *candidate, GError **error) {
    const Batch *batch = context;
    g_auto(Trial) result = {0};
    return trial_run(batch->subject, batch_brief_seconds(batch, candidate),
                     &(Test){.instance = (Instance *)candidate}, &result, error) &&
           trial_timed_out(&result);
}

/* Brief runs find the smallest input. It is taken only if it also outlasts the judge's limit. */
static bool shrink_endless(Batch *batch, SubjectCheck *check, GError **error) {
    Failing small = {.instance = instance_copy(check->failing.instance)};
    const bool shrunk = failing_shrink(&small, outlasts_brief_run, batch,
                                       shrink_budget(batch, SHRINK_TRIES / ENDLESS_DIVISOR), error);
    g_autoptr(Instance) instance = small.instance;
    const double seconds = fmin(batch->cpu_seconds, subject_limits(batch->subject).cpu_seconds);
    g_auto(Trial) result = {0};
    if (!shrunk ||
        !trial_run(batch->subject, seconds, &(Test){.instance = instance}, &result, error)) {
        return false;
    }
    if (trial_timed_out(&result)) {
        failing_record(&check->failing, instance, check->failing.found_on);
        trial_move(&check->result, &result);
        check->result.outcome.kind = OUTCOME_ENDLESS;
    }
    check->failing.shrunk = true;
    return true;
}

typedef struct {
    const Batch *batch;
    Suspects *suspects;
    Trial *kept; /* of the smallest failing input so far */
} Shrinking;

/* Inputs near a failing one are the best test of a suspect. */
static bool still_fails(void *context, const Instance *candidate, GError **error) {
    const Shrinking *shrinking = context;
    const double seconds =
        fmax(batch_brief_seconds(shrinking->batch, candidate), 2 * trial_seconds(shrinking->kept));
    g_auto(Trial) result = {0};
    if (!trial_run(shrinking->batch->subject, seconds, &(Test){.instance = (Instance *)candidate},
                   &result, error)) {
        return false;
    }
    suspects_observe(shrinking->suspects, &result);
    const bool fails = result.outcome.kind == shrinking->kept->outcome.kind;
    if (fails) {
        trial_move(shrinking->kept, &result);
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
    if (!trial_timed_out(&check->result) &&
        !failing_shrink(&check->failing, still_fails,
                        &(Shrinking){batch, &suspects, &check->result},
                        shrink_budget(batch, SHRINK_TRIES), error)) {
        return false;
    }
    if (!shows_something || suspects.left->len == 0) {
        return true;
    }
    batch->brief = true;
    batch->judges_time = false;
    batch->cuts = true;
    if (!batch_run(batch, "looking for the cause", suspects_observe, &suspects, error)) {
        return false;
    }
    check->cause = suspects_cause(&suspects);
    return true;
}

/* The subject's time in another language that runs the same file, if that is installed. */
static bool try_faster_language(const Batch *batch, SubjectCheck *check, GError **error) {
    const Subject *subject = batch->subject;
    if (subject->language->faster == NULL || subject->source.file == NULL) {
        return true;
    }
    const Language *faster = language_named(subject->language->faster);
    g_autofree char *tool = g_find_program_in_path(faster->tool);
    if (tool == NULL) {
        return true;
    }
    g_autoptr(Subject) other = subject_reopen(subject, faster, PURPOSE_CHECK, error);
    if (other == NULL || !outcome_ok(&other->unfit)) {
        return other != NULL;
    }
    return trial_run(other, time_limit_extended(batch_time_limit(batch)),
                     &(Test){.instance = check->failing.instance}, &check->faster, error);
}

static bool explain_failure(Batch *batch, SubjectCheck *check, GError **error) {
    const Trial *result = &check->result;
    const OutcomeKind kind = result->outcome.kind;
    const bool waited = result->report.ending == ENDING_OUT_OF_TIME;
    if (waited) {
        return true;
    }
    if (kind == OUTCOME_ENDLESS && !shrink_endless(batch, check, error)) {
        return false;
    }
    if (batch->subject->kind == SUBJECT_PROGRAM &&
        !habits_find(batch, result, &check->cause, error)) {
        return false;
    }
    if (check->cause.mistakes[0] != NULL) {
        check->failing.shrunk = !instance_is_large(check->failing.instance);
        return true; /* anything else would be about the nonsense that it has read */
    }
    if (kind != OUTCOME_OUT_OF_MEMORY && !shrink_and_name_rule(batch, check, error)) {
        return false;
    }
    if (!sanitizers_explain(batch, check, error)) {
        return false;
    }
    /* An exception that ends only its own thread leaves the exit status at 0. */
    if (!source_line_known(&check->line) &&
        (kind != OUTCOME_WRONG || messages_name_exception(result->messages))) {
        check->line = source_line_of_trace(batch->subject, result->messages);
    }
    const bool ran_away = kind == OUTCOME_ENDLESS || kind == OUTCOME_OUT_OF_MEMORY;
    if (!ran_away || source_line_known(&check->line)) {
        return true;
    }
    return hot_lines_find(batch->subject, check->failing.instance, check->hot_lines, error);
}

bool diagnosis_make(Batch *batch, bool whole_inputs, SubjectCheck *check, GError **error) {
    const Outcome *outcome = &check->result.outcome;
    if (!outcome_ok(outcome) && outcome->kind != OUTCOME_TOO_SLOW) {
        if (check->failing.instance == NULL || outcome->kind == OUTCOME_DECLINED) {
            return true;
        }
        return explain_failure(batch, check, error);
    }
    if (!sanitizers_search(batch, whole_inputs, check, error)) {
        return false;
    }
    if (outcome->kind == OUTCOME_TOO_SLOW) {
        return hot_lines_find(batch->subject, check->failing.instance, check->hot_lines, error) &&
               try_faster_language(batch, check, error);
    }
    if (outcome_ok(outcome) && subject_check_over_limit(check, batch->subject)) {
        return hot_lines_find(batch->subject, check->slowest->instance, check->hot_lines, error);
    }
    return true;
}
