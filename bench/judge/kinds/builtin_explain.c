/* From a failure on a built-in problem to the smallest input that shows it, and to the habit or the
 * misreading of the statement that accounts for it. */
#include <math.h>

#include "bench/judge/kinds/builtin_judge.h"

/* SHRINK_TRIES runs take some seconds in all. A runtime that starts slowly gets fewer tries. So
 * does a subject that does not end, since each try that it fails lasts until it is stopped. */
enum { SHRINK_TRIES = 6000, SLOW_START_DIVISOR = 10, ENDLESS_DIVISOR = 15 };

/* A brief run gets BRIEF_SECONDS, some time to start, and a share of the time limit. That share
 * grows with the input's work, and is the whole limit at FULL_WORK. */
static const double BRIEF_SECONDS = 0.03;
static const double FULL_WORK = 400000;

/* What an interpreter or a virtual machine is taken to need for its start, until a run shows it. */
static const double SLOW_START_SECONDS = 0.2;

/* The trial's time if its input is small and the run came to its end, and otherwise 0. `trial` may
 * be NULL. */
static double seconds_if_small(const Trial *trial) {
    return trial != NULL && trial_ended_by_itself(trial) && !builtin_test_is_large(trial->test)
               ? trial->time.seconds
               : 0;
}

static Examination examination_new(const Batch *batch, const Trial *failure) {
    double seconds = seconds_if_small(failure);
    for (guint i = 0; i < batch->tests->len; i++) {
        seconds = fmax(seconds, seconds_if_small(batch_trial(batch, i)));
    }
    if (seconds == 0 && language_starts_slowly(batch->subject->language)) {
        seconds = SLOW_START_SECONDS;
    }
    return (Examination){batch, seconds};
}

double builtin_brief_seconds(const Examination *examination, const Test *test) {
    const double limit = examination->batch->limit.seconds;
    return fmin(limit, BRIEF_SECONDS + 3 * examination->small_seconds +
                           limit * (double)builtin_test_work(test) / FULL_WORK);
}

static ShrinkBudget shrink_budget(const Batch *batch, guint tries) {
    if (language_starts_slowly(batch->subject->language)) {
        tries /= SLOW_START_DIVISOR;
    }
    return (ShrinkBudget){tries, builtin_tests_largest_work(batch->tests)};
}

typedef struct {
    const Examination *examination;
    Test *smallest; /* the smallest test that has outlasted a brief run; or NULL */
} EndlessShrinking;

static bool outlasts_brief_run(void *context, const Test *candidate, GError **error) {
    EndlessShrinking *shrinking = context;
    const Batch *batch = shrinking->examination->batch;
    g_auto(Trial) trial = {0};
    if (!trial_run(batch->task, batch->subject, candidate,
                   builtin_brief_seconds(shrinking->examination, candidate), &trial, error) ||
        !trial_timed_out(&trial)) {
        return false;
    }
    g_clear_pointer(&shrinking->smallest, test_unref);
    shrinking->smallest = test_ref(candidate);
    return true;
}

/* Brief runs find the smallest input. It is taken only if it also outlasts the judge's limit. */
static bool shrink_endless(const Examination *examination, SubjectCheck *check, GError **error) {
    const Batch *batch = examination->batch;
    EndlessShrinking shrinking = {.examination = examination};
    const bool shrunk =
        builtin_shrink(check->failure.test, shrink_budget(batch, SHRINK_TRIES / ENDLESS_DIVISOR),
                       outlasts_brief_run, &shrinking, error);
    g_autoptr(Test) smallest = shrinking.smallest;
    check->is_shrunk = true;
    if (!shrunk || smallest == NULL) {
        return shrunk;
    }
    const double seconds = fmin(batch->limit.seconds, subject_limits(batch->subject).cpu_seconds);
    g_auto(Trial) trial = {0};
    if (!trial_run(batch->task, batch->subject, smallest, seconds, &trial, error)) {
        return false;
    }
    if (trial_timed_out(&trial)) {
        trial_move(&check->failure, &trial);
        check->failure.outcome.kind = OUTCOME_ENDLESS;
    }
    return true;
}

/* The search for a misreading. */
typedef struct {
    const Examination *examination;
    Suspects *suspects;
    Trial *failure; /* on the smallest input so far */
} Inquiry;

/* Whether the candidate fails with the same kind of outcome. Each try is also held against the
 * suspected misreadings, since inputs near a failing one tell the most about them. */
static bool fails_alike(void *context, const Test *candidate, GError **error) {
    const Inquiry *inquiry = context;
    const Batch *batch = inquiry->examination->batch;
    const double seconds = fmax(builtin_brief_seconds(inquiry->examination, candidate),
                                2 * inquiry->failure->time.seconds);
    g_auto(Trial) trial = {0};
    if (!trial_run(batch->task, batch->subject, candidate, seconds, &trial, error)) {
        return false;
    }
    suspects_observe(inquiry->suspects, &trial);
    if (trial.outcome.kind != inquiry->failure->outcome.kind) {
        return false;
    }
    trial_move(inquiry->failure, &trial);
    return true;
}

static bool run_briefly(const Batch *batch, const Test *test, Trial *trial, GError **error) {
    const Inquiry *inquiry = batch->context;
    if (builtin_test_is_large(test)) {
        return builtin_run_shortened(batch, test, trial, error);
    }
    return trial_run(batch->task, batch->subject, test,
                     builtin_brief_seconds(inquiry->examination, test), trial, error);
}

static bool has_suspects_left(void *context, const Trial *trial) {
    return suspects_observe(((const Inquiry *)context)->suspects, trial);
}

/* A misreading is named only if it also gives the subject's output on the tests that the check has
 * not run. */
static bool try_remaining_tests(Inquiry *inquiry, GError **error) {
    const Batch *checked = inquiry->examination->batch;
    g_autoptr(GPtrArray) remaining = g_ptr_array_new();
    for (guint i = 0; i < checked->tests->len; i++) {
        if (batch_trial(checked, i) == NULL) {
            g_ptr_array_add(remaining, tests_at(checked->tests, i));
        }
    }
    g_auto(Batch) batch = {.task = checked->task,
                           .subject = checked->subject,
                           .tests = remaining,
                           .limit.stop_seconds = checked->limit.seconds,
                           .run = run_briefly,
                           .watch = has_suspects_left,
                           .context = inquiry};
    return batch_run(&batch, "looking for the cause", error);
}

/* The small inputs that passed rule out most suspects, before any of them plays a large one. */
static bool shrink_and_name_misreading(const Examination *examination, SubjectCheck *check,
                                       GError **error) {
    const Batch *batch = examination->batch;
    g_auto(Suspects) suspects =
        suspects_new(builtin_test_instance(check->found_on)->problem, batch->subject->rules);
    for (guint i = 0; i < batch->tests->len; i++) {
        if (batch_trial(batch, i) != NULL) {
            suspects_observe(&suspects, batch_trial(batch, i));
        }
    }
    const bool has_suspects = suspects_observe(&suspects, &check->failure);
    Inquiry inquiry = {examination, &suspects, &check->failure};
    if (!trial_timed_out(&check->failure)) {
        check->is_shrunk = true;
        if (!builtin_shrink(check->failure.test, shrink_budget(batch, SHRINK_TRIES), fails_alike,
                            &inquiry, error)) {
            return false;
        }
    }
    if (!has_suspects || suspects.left->len == 0) {
        return true;
    }
    if (!try_remaining_tests(&inquiry, error)) {
        return false;
    }
    check->cause = suspects_cause(&suspects);
    return true;
}

bool builtin_explain_failure(const Batch *batch, SubjectCheck *check, GError **error) {
    const Examination examination = examination_new(batch, &check->failure);
    const OutcomeKind kind = check->failure.outcome.kind;
    if (kind == OUTCOME_ENDLESS && !shrink_endless(&examination, check, error)) {
        return false;
    }
    if (!subject_has_worker(batch->subject) &&
        !builtin_find_habit(&examination, &check->failure, &check->cause, error)) {
        return false;
    }
    /* A habit fails almost any input, so a small one is shown as it is. */
    if (check->cause.is_habit) {
        check->is_shrunk = !builtin_test_is_large(check->failure.test);
        return true;
    }
    return kind == OUTCOME_OUT_OF_MEMORY || shrink_and_name_misreading(&examination, check, error);
}
