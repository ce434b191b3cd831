#include "bench/judge/diagnose/diagnosis.h"

#include "bench/judge/diagnose/sanitizers.h"

static bool ask_sanitizers(const Task *task, const Subject *subject, const Trial *failure,
                           Diagnosis *diagnosis, GError **error) {
    SanitizerFinding finding = {0};
    if (!sanitizers_explain(task, subject, failure, &finding, &diagnosis->no_sanitizers, error)) {
        return false;
    }
    if (finding.is_fault) {
        diagnosis->fault = finding.line;
    } else {
        diagnosis->warning = finding.line;
    }
    return true;
}

bool diagnosis_make(const Task *task, const Subject *subject, const Trial *failure,
                    Diagnosis *diagnosis, GError **error) {
    const OutcomeKind kind = failure->outcome.kind;
    if (trial_waited(failure)) {
        return true;
    }
    if (kind == OUTCOME_TOO_SLOW) {
        return hot_lines_find(subject, failure->test, diagnosis->hot_lines, error);
    }
    if (!ask_sanitizers(task, subject, failure, diagnosis, error)) {
        return false;
    }
    /* An exception that ends only its own thread leaves the exit status at 0, so a wrong answer may
     * have a trace too. */
    if (!source_line_known(&diagnosis->fault) &&
        (kind != OUTCOME_WRONG || messages_name_exception(failure->messages))) {
        diagnosis->fault = source_line_of_trace(subject, failure->messages);
    }
    const bool ran_away = kind == OUTCOME_ENDLESS || kind == OUTCOME_OUT_OF_MEMORY;
    return !ran_away || source_line_known(&diagnosis->fault) ||
           hot_lines_find(subject, failure->test, diagnosis->hot_lines, error);
}

void diagnosis_clear(Diagnosis *diagnosis) {
    g_clear_pointer(&diagnosis->no_sanitizers, g_free);
}
