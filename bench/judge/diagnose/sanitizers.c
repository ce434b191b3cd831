#include "bench/judge/diagnose/sanitizers.h"

#include "bench/core/base/pattern.h"
#include "bench/core/compile/fallbacks.h"
#include "bench/core/subject/source_subject.h"
#include "bench/core/subject/user_code.h"
#include "bench/judge/diagnose/sanitizer_report.h"

enum { PATIENT_BLOCKS = 20 * SEARCH_BLOCKS };

enum { STRIDE = 10, SHRINK_TRIES = 400 };

typedef struct {
    const Subject *sanitized;
    SubjectCheck *check;
} Search;

bool sanitizers_take(const Subject *subject) {
    return subject->source.file != NULL && subject->language->recipe != NULL;
}

bool sanitizers_open(const Subject *subject, guint blocks, Subject **sanitized, char **trouble,
                     GError **error) {
    if (!sanitizers_take(subject)) {
        return true;
    }
    g_autoptr(Subject) built = subject_reopen(subject, subject->language, PURPOSE_SANITIZE, error);
    if (built == NULL) {
        return false;
    }
    if (built->source.compiler_messages != NULL) {
        *trouble = first_error(built->source.compiler_messages);
        return true;
    }
    g_autofree char *budget = g_strdup_printf("%u", blocks);
    built->environment = g_environ_setenv(built->environment, "GRIDLAB_BLOCKS", budget, TRUE);
    *sanitized = g_steal_pointer(&built);
    return true;
}

/* The words are those of data/runners/block_counter.c. */
static bool was_cut_off(const Trial *result) {
    return trial_timed_out(result) || strstr(result->messages, "gridlab-blocks-spent") != NULL;
}

/* A report that points at none of the user's code is of their own trouble. */
static bool cannot_run(const Trial *result, const SanitizerFinding *finding, SubjectCheck *check) {
    if (result->outcome.kind == OUTCOME_CRASH && !source_line_known(&finding->line) &&
        strstr(result->messages, SANITIZER_FRAME) == NULL && check->no_sanitizers == NULL &&
        pattern_found("Sanitizer|ASan|lib(a|ub)san", result->messages)) {
        check->no_sanitizers = first_error(result->messages);
    }
    return check->no_sanitizers != NULL;
}

bool sanitizers_explain(const Batch *plain, SubjectCheck *check, GError **error) {
    const guint blocks = trial_timed_out(&check->result) ? SEARCH_BLOCKS : PATIENT_BLOCKS;
    g_autoptr(Subject) sanitized = NULL;
    if (!sanitizers_open(plain->subject, blocks, &sanitized, &check->no_sanitizers, error)) {
        return false;
    }
    if (sanitized == NULL) {
        return true;
    }
    g_auto(Trial) result = {0};
    if (!trial_run(sanitized, SANITIZED_SECONDS, &(Test){.instance = check->failing.instance},
                   &result, error)) {
        return false;
    }
    const SanitizerFinding finding = sanitizer_report_read(sanitized, result.messages);
    if (cannot_run(&result, &finding, check)) {
        return true;
    }
    if (finding.is_fault) {
        check->line = finding.line;
    } else {
        check->warning = finding.line;
    }
    return true;
}

/* What is otherwise only a warning is a fault once it has spoilt the answer. */
static SanitizerFinding judge(const Subject *sanitized, const Trial *result) {
    SanitizerFinding finding = sanitizer_report_read(sanitized, result->messages);
    const bool failed =
        result->outcome.kind == OUTCOME_WRONG || result->outcome.kind == OUTCOME_CRASH;
    if (failed && !was_cut_off(result) && source_line_known(&finding.line)) {
        finding.is_fault = true;
    }
    return finding;
}

static bool watch(void *context, const Trial *result) {
    const Search *search = context;
    SubjectCheck *check = search->check;
    const SanitizerFinding finding = judge(search->sanitized, result);
    if (cannot_run(result, &finding, check)) {
        return false;
    }
    if (trial_ended_by_itself(result) && !was_cut_off(result)) {
        check->sanitized++;
    }
    check->depends_on_build |= !finding.is_fault && result->outcome.kind == OUTCOME_WRONG;
    if (!finding.is_fault && !source_line_known(&check->warning) && !finding.may_be_allowed) {
        check->warning = finding.line;
    }
    return !finding.is_fault && !was_cut_off(result);
}

static bool fails_there(void *context, const Instance *candidate, GError **error) {
    const Search *search = context;
    g_auto(Trial) result = {0};
    if (!trial_run(search->sanitized, SANITIZED_SECONDS, &(Test){.instance = (Instance *)candidate},
                   &result, error)) {
        return false;
    }
    const SanitizerFinding finding = judge(search->sanitized, &result);
    const bool same =
        finding.is_fault && strcmp(finding.line.where, search->check->line.where) == 0;
    if (same) {
        search->check->line = finding.line;
    }
    return same;
}

bool sanitizers_search(const Batch *plain, bool whole_inputs, SubjectCheck *check, GError **error) {
    const guint blocks = whole_inputs ? PATIENT_BLOCKS : SEARCH_BLOCKS;
    g_autoptr(Subject) sanitized = NULL;
    if (!sanitizers_open(plain->subject, blocks, &sanitized, &check->no_sanitizers, error)) {
        return false;
    }
    if (sanitized == NULL) {
        return true;
    }
    Search search = {sanitized, check};
    g_auto(Batch) batch = {.subject = sanitized,
                           .tests = plain->tests,
                           .cpu_seconds = SANITIZED_SECONDS,
                           .cuts = !whole_inputs,
                           .stride = STRIDE};
    if (!batch_run(&batch, "under the sanitizers", watch, &search, error)) {
        return false;
    }
    for (guint i = 0; i < batch.tests->len; i++) {
        const Trial *result = batch_result(&batch, i);
        const SanitizerFinding finding =
            result != NULL ? judge(sanitized, result) : (SanitizerFinding){0};
        if (finding.is_fault) {
            check->line = finding.line;
            check->also_slow = check->result.outcome.kind == OUTCOME_TOO_SLOW;
            check->failing.passed = MIN(check->failing.passed, i);
            trial_clear(&check->result);
            check->result.outcome = outcome_new(OUTCOME_UNDEFINED, "%s", finding.line.what);
            failing_record(&check->failing, result->instance, batch_test(&batch, i)->name);
            const ShrinkBudget budget = {SHRINK_TRIES, test_set_largest_work(batch.tests)};
            return failing_shrink(&check->failing, fails_there, &search, budget, error);
        }
    }
    return true;
}
