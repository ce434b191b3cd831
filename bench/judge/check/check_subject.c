#include "bench/judge/check/check_subject.h"

#include "bench/core/subject/refusal.h"
#include "bench/judge/check/kind.h"

/* How much a trial tells against the subject. A dispute among a folder's variants blames nobody,
 * and a wrong answer is of more use to its author than the news that the program is also slow. */
typedef enum { SEVERITY_NONE, SEVERITY_DISPUTE, SEVERITY_SLOWNESS, SEVERITY_FAULT } Severity;

/* `trial` may be NULL. */
static Severity severity_of(const Trial *trial) {
    switch (trial != NULL ? trial->outcome.kind : OUTCOME_OK) {
    case OUTCOME_OK:
        return SEVERITY_NONE;
    case OUTCOME_DISPUTED:
        return SEVERITY_DISPUTE;
    case OUTCOME_TOO_SLOW:
        return SEVERITY_SLOWNESS;
    default:
        return SEVERITY_FAULT;
    }
}

/* The watcher of a check. `context` counts the slow tests that are left until the check ends. */
static bool goes_on(void *context, const Trial *trial) {
    guint *slow_tests_left = context;
    if (severity_of(trial) == SEVERITY_SLOWNESS) {
        return --*slow_tests_left > 0;
    }
    return severity_of(trial) != SEVERITY_FAULT;
}

/* The index of the first trial among the most severe. */
static guint find_worst(const Batch *batch) {
    guint worst = 0;
    for (guint i = 1; i < batch->tests->len; i++) {
        if (severity_of(batch_trial(batch, i)) > severity_of(batch_trial(batch, worst))) {
            worst = i;
        }
    }
    return worst;
}

/* Adds up the times and the memory of the trials that passed, among the tests before `end`. */
static void sum_up_passes(const Batch *batch, guint end, SubjectCheck *check) {
    for (guint i = 0; i < end; i++) {
        const Trial *trial = batch_trial(batch, i);
        if (trial == NULL || !outcome_ok(&trial->outcome)) {
            continue;
        }
        check->passed++;
        if (trial->time.seconds >= check->slowest_seconds) {
            check->slowest_seconds = trial->time.seconds;
            check->slowest = tests_at(batch->tests, i);
        }
        check->peak_bytes = MAX(check->peak_bytes, trial->report.peak_bytes);
        check->message_bytes = MAX(check->message_bytes, trial->message_bytes);
        check->left_children |= trial->report.left_children;
        if (check->note == NULL) {
            check->note = trial->note;
        }
    }
}

static bool find_refusal(const Batch *batch, SubjectCheck *check, GError **error) {
    g_auto(TestFile) file = {0};
    return !refusal_may_explain(&check->failure.outcome) ||
           (test_file_open(&file, check->failure.test, error) &&
            refusal_find(trial_spec(batch->subject, batch->limit.seconds), file.path,
                         &check->refusal, error));
}

bool check_find_failure(Batch *batch, guint most_slow_tests, SubjectCheck *check, GError **error) {
    batch->watch = goes_on;
    batch->context = &most_slow_tests;
    const bool ran = batch_run(batch, "checking", error);
    batch->context = NULL;
    if (!ran) {
        return false;
    }
    const guint worst = find_worst(batch);
    const Severity severity = severity_of(batch_trial(batch, worst));
    sum_up_passes(batch, severity == SEVERITY_FAULT ? worst : batch->tests->len, check);
    if (severity == SEVERITY_NONE) {
        return true;
    }
    trial_move(&check->failure, batch_trial(batch, worst));
    check->found_on = tests_at(batch->tests, worst);
    if (!find_refusal(batch, check, error)) {
        return false;
    }
    if (check->failure.not_loaded) {
        g_clear_pointer(&check->failure.test, test_unref);
    }
    return true;
}

typedef struct {
    SubjectCheck *check;
    const Subject *sanitized;
} UndefinedShrinking;

static bool is_undefined_on_same_line(void *context, const Test *candidate, GError **error) {
    const UndefinedShrinking *shrinking = context;
    SubjectCheck *check = shrinking->check;
    SanitizerFinding finding;
    if (!sanitizers_try(check->judging->task, shrinking->sanitized, candidate, &finding, error) ||
        !finding.is_fault || strcmp(finding.line.where, check->diagnosis.fault.where) != 0) {
        return false;
    }
    check->diagnosis.fault = finding.line;
    test_unref(check->failure.test);
    check->failure.test = test_ref(candidate);
    return true;
}

/* The fault that the sanitizers have found becomes the verdict. */
static bool fail_as_undefined(SanitizerSearch *search, SubjectCheck *check, GError **error) {
    const Judging *judging = check->judging;
    guint index = 0;
    g_ptr_array_find(judging->tests, search->found_on, &index);
    check->passed = MIN(check->passed, index);
    check->found_on = search->found_on;
    check->diagnosis.fault = search->finding.line;
    check->is_also_slow = check->failure.outcome.kind == OUTCOME_TOO_SLOW;
    trial_clear(&check->failure);
    check->failure.test = test_ref(search->shown_by);
    check->failure.outcome = outcome_new(OUTCOME_UNDEFINED, "%s", search->finding.line.what);
    check->is_shrunk = true;
    if (!sanitizer_search_build(search, error)) {
        return false;
    }
    return search->sanitized == NULL ||
           judging->kind->shrink(judging, search->shown_by, is_undefined_on_same_line,
                                 &(UndefinedShrinking){check, search->sanitized}, error);
}

static bool search_with_sanitizers(SubjectCheck *check, GError **error) {
    const Judging *judging = check->judging;
    g_auto(SanitizerSearch) search = {.task = judging->task,
                                      .subject = check->subject,
                                      .plan = judging->kind->plan_sanitizers(judging),
                                      .has_timed_out = trial_timed_out(&check->failure)};
    if (!sanitizer_search_run(&search, error)) {
        return false;
    }
    check->sanitized = search.finished;
    check->depends_on_build = search.depends_on_build;
    check->diagnosis.no_sanitizers = g_steal_pointer(&search.trouble);
    if (search.finding.is_fault) {
        return fail_as_undefined(&search, check, error);
    }
    check->diagnosis.warning = search.finding.line;
    return true;
}

/* Online judges offer PyPy beside Python. This takes the time of the same file in such a language,
 * if that is installed. */
static bool try_faster_language(const Batch *batch, SubjectCheck *check, GError **error) {
    const Subject *subject = check->subject;
    if (!check->judging->kind->has_judges_limits || subject->language->faster == NULL ||
        subject->source == NULL) {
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
    return trial_run(batch->task, other, check->failure.test, batch->limit.stop_seconds,
                     &check->faster, error);
}

/* Examines a subject whose outputs were all right, though it may have been too slow. */
static bool examine_right_subject(const Batch *batch, SubjectCheck *check, GError **error) {
    if (!search_with_sanitizers(check, error)) {
        return false;
    }
    const Outcome *outcome = &check->failure.outcome;
    if (outcome->kind == OUTCOME_TOO_SLOW) {
        return diagnosis_make(batch->task, check->subject, &check->failure, &check->diagnosis,
                              error) &&
               try_faster_language(batch, check, error);
    }
    return !outcome_ok(outcome) || !subject_check_is_over_limit(check) ||
           hot_lines_find(check->subject, check->slowest, check->diagnosis.hot_lines, error);
}

static bool examine(const Batch *batch, SubjectCheck *check, GError **error) {
    const Trial *failure = &check->failure;
    const OutcomeKind kind = failure->outcome.kind;
    if (kind == OUTCOME_OK || (kind == OUTCOME_TOO_SLOW && failure->test != NULL)) {
        return examine_right_subject(batch, check, error);
    }
    /* Each further run of a subject that waits would take seconds, and show no line. */
    if (failure->test == NULL || kind == OUTCOME_DECLINED || kind == OUTCOME_DISPUTED ||
        trial_waited(failure)) {
        return true;
    }
    return check->judging->kind->explain_failure(batch, check, error) &&
           (check->cause.is_habit ||
            diagnosis_make(batch->task, check->subject, failure, &check->diagnosis, error));
}

bool check_subject(SubjectCheck *check, GError **error) {
    const Judging *judging = check->judging;
    const JudgeKind *kind = judging->kind;
    const double seconds =
        subject_limits(check->subject).cpu_seconds * judging->settings.time_factor;
    g_auto(Batch) batch = {.task = judging->task,
                           .subject = check->subject,
                           .tests = judging->tests,
                           .limit = time_limit_at(seconds),
                           .run = kind->run_test};
    if ((kind->run_ahead != NULL && !kind->run_ahead(&batch, error)) ||
        !check_find_failure(&batch, kind->most_slow_tests, check, error) ||
        !examine(&batch, check, error)) {
        return false;
    }
    return !outcome_ok(&check->failure.outcome) || kind->check_further == NULL ||
           kind->check_further(&batch, check, error);
}

void subject_check_clear(SubjectCheck *check) {
    trial_clear(&check->failure);
    trial_clear(&check->faster);
    diagnosis_clear(&check->diagnosis);
    g_free(check->refusal);
}
