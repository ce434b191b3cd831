#include "bench/judge/sanitizers.h"

#include "bench/compile/fallbacks.h"
#include "bench/judge/sanitizer_report.h"
#include "bench/subject/own_code.h"

/* A sanitized run is many times slower. Being stopped there is no fault. */
enum { STRIDE = 10, SHRINK_SECONDS = 3 };
static const double RUN_SECONDS = 1;
static const double LARGE_SECONDS = 0.3;

typedef struct {
    const Subject *sanitized;
    SubjectCheck *check;
} Search;

/* NULL without an error if they cannot be built here. */
static Subject *open_sanitized(const Subject *subject, SubjectCheck *check, GError **error) {
    if (subject->file == NULL || subject->language->recipe == NULL) {
        return NULL;
    }
    g_autoptr(Subject) sanitized =
        subject_reopen(subject, subject->language, PURPOSE_SANITIZE, error);
    if (sanitized != NULL && sanitized->compiler_messages != NULL) {
        check->no_sanitizers = first_error(sanitized->compiler_messages);
        return NULL;
    }
    return g_steal_pointer(&sanitized);
}

/* A report that points at none of the user's code is of their own trouble. */
static bool cannot_run(const TestResult *result, const Finding *finding, SubjectCheck *check) {
    if (result->outcome.kind == OUTCOME_CRASH && !source_line_known(&finding->line) &&
        strstr(result->messages, "gridlab-frame") == NULL && check->no_sanitizers == NULL &&
        g_regex_match_simple("Sanitizer|ASan|lib(a|ub)san", result->messages, G_REGEX_RAW, 0)) {
        check->no_sanitizers = first_error(result->messages);
    }
    return check->no_sanitizers != NULL;
}

bool sanitizers_explain(const Batch *plain, SubjectCheck *check, GError **error) {
    g_autoptr(Subject) sanitized = open_sanitized(plain->subject, check, error);
    g_auto(TestResult) result = {0};
    if (sanitized == NULL) {
        return *error == NULL;
    }
    const double seconds =
        test_result_timed_out(&check->result) ? RUN_SECONDS / 2 : 10 * RUN_SECONDS;
    if (!test_run(sanitized, seconds, &(Test){.instance = check->failing.instance}, &result,
                  error)) {
        return false;
    }
    const Finding finding = sanitizer_report_read(sanitized, result.messages);
    if (!cannot_run(&result, &finding, check)) {
        *(finding.is_fault ? &check->line : &check->warning) = finding.line;
    }
    return true;
}

/* What is otherwise only a warning is a fault once it has spoilt the answer. */
static Finding judge(const Subject *sanitized, const TestResult *result) {
    Finding finding = sanitizer_report_read(sanitized, result->messages);
    finding.is_fault |=
        source_line_known(&finding.line) &&
        (result->outcome.kind == OUTCOME_WRONG || result->outcome.kind == OUTCOME_CRASH);
    return finding;
}

static bool watch(void *context, const TestResult *result) {
    const Search *search = context;
    SubjectCheck *check = search->check;
    const Finding finding = judge(search->sanitized, result);
    if (cannot_run(result, &finding, check)) {
        return false;
    }
    check->sanitized += test_result_ended_by_itself(result);
    check->depends_on_build |= !finding.is_fault && result->outcome.kind == OUTCOME_WRONG;
    if (!finding.is_fault && !source_line_known(&check->warning) && !finding.may_be_allowed) {
        check->warning = finding.line;
    }
    return !finding.is_fault && !test_result_timed_out(result);
}

static bool fails_there(void *context, const Instance *candidate, GError **error) {
    const Search *search = context;
    g_auto(TestResult) result = {0};
    if (!test_run(search->sanitized, RUN_SECONDS, &(Test){.instance = (Instance *)candidate},
                  &result, error)) {
        return false;
    }
    const Finding finding = judge(search->sanitized, &result);
    const bool same =
        finding.is_fault && strcmp(finding.line.where, search->check->line.where) == 0;
    search->check->line = same ? finding.line : search->check->line;
    return same;
}

bool sanitizers_search(const Batch *plain, SubjectCheck *check, GError **error) {
    g_autoptr(Subject) sanitized = open_sanitized(plain->subject, check, error);
    if (sanitized == NULL) {
        return *error == NULL;
    }
    Search search = {sanitized, check};
    g_auto(Batch) batch = {.subject = sanitized,
                           .tests = plain->tests,
                           .cpu_seconds = RUN_SECONDS,
                           .large_seconds = LARGE_SECONDS,
                           .stride = STRIDE};
    if (!batch_run(&batch, "under the sanitizers", watch, &search, error)) {
        return false;
    }
    for (guint i = 0; i < batch.tests->len; i++) {
        const TestResult *result = batch_result(&batch, i);
        const Finding finding = result != NULL ? judge(sanitized, result) : (Finding){0};
        if (finding.is_fault) {
            check->line = finding.line;
            check->also_slow = check->result.outcome.kind == OUTCOME_TOO_SLOW;
            check->failing.passed = MIN(check->failing.passed, i);
            test_result_clear(&check->result);
            check->result.outcome = outcome_new(OUTCOME_UNDEFINED, "%s", finding.line.what);
            failing_record(&check->failing, result->instance, batch_test(&batch, i)->name);
            return failing_shrink(&check->failing, fails_there, &search, SHRINK_SECONDS, error);
        }
    }
    return true;
}
