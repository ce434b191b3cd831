#include "bench/core/task/verdict.h"

#include "bench/core/base/format.h"
#include "bench/core/task/checker.h"
#include "bench/core/task/difference.h"

/* A longer complaint would push the advice after it out of the Outcome. */
enum { LETTERS_BEFORE_ADVICE = 280 };

/* gridlab's own variants get none of the leeway that a judge gives. */
static bool must_be_exact(const Subject *subject) {
    return subject != NULL && !subject_is_user_code(subject);
}

static bool hold_against_answer(const Task *task, Submission submission, Outcome *outcome,
                                const char **note, GError **error) {
    const Answer *answer = submission.answer;
    Acceptance acceptance = {0};
    if (!task->kind->accepts(task, submission.input, answer, submission.output, &acceptance,
                             error)) {
        return false;
    }
    g_autofree char *complaint = acceptance.complaint;
    if (acceptance.note != NULL && must_be_exact(submission.subject)) {
        acceptance.is_right = false;
    }
    if (!acceptance.is_right) {
        if (complaint == NULL) {
            complaint = difference_describe(answer->bytes, submission.output, SAME_WORDS,
                                            answer_name(answer));
        }
        g_autofree char *start = format_shortened(complaint, LETTERS_BEFORE_ADVICE);
        *outcome = answer->stand_in != NULL
                       ? outcome_new(OUTCOME_WRONG,
                                     "%s; if the outputs may differ, add --any-output", start)
                       : outcome_new(OUTCOME_WRONG, "%s", complaint);
    } else if (acceptance.note != NULL && note != NULL) {
        *note = acceptance.note;
    }
    return true;
}

bool task_judge_alone(const Task *task, const Input *input, const GString *output, Outcome *outcome,
                      GError **error) {
    g_auto(Answer) own = {.bytes = g_bytes_new_static(output->str, output->len)};
    return !outcome_ok(outcome) || task->any_output ||
           hold_against_answer(task, (Submission){input, &own, NULL, output}, outcome, NULL, error);
}

/* Whether the answer is only what the variants agreed on, and the subject is one of them. A
 * difference is then a dispute, and not proof that this subject is wrong. */
static bool is_among_equals(const Task *task, Submission submission) {
    return submission.answer->source == ANSWER_AGREED && submission.subject != NULL &&
           task_has_variant(task, submission.subject->name, NULL);
}

/* The outcome becomes a dispute, unless a checker finds the output wrong whatever the answer is. */
static bool take_dispute(const Task *task, Submission submission, const char *dispute,
                         Outcome *outcome, GError **error) {
    *outcome = (Outcome){OUTCOME_OK, ""};
    if (!task_judge_alone(task, submission.input, submission.output, outcome, error)) {
        return false;
    }
    if (outcome_ok(outcome)) {
        *outcome = outcome_new(OUTCOME_DISPUTED, "%s", dispute);
    }
    return true;
}

static bool confirm_refusal(const Task *task, Submission submission, GError **error) {
    return task->kind->confirm_refusal == NULL ||
           task->kind->confirm_refusal(task, submission.input, submission.answer->bytes,
                                       submission.output, error);
}

bool task_judge(const Task *task, Submission submission, Outcome *outcome, const char **note,
                GError **error) {
    const Answer *answer = submission.answer;
    if (!outcome_ok(outcome) || task->any_output) {
        return true;
    }
    if (answer->dispute != NULL) {
        return take_dispute(task, submission, answer->dispute, outcome, error);
    }
    if (answer->bytes == NULL) {
        if (!task_judge_alone(task, submission.input, submission.output, outcome, error)) {
            return false;
        }
        if (!outcome_ok(outcome)) {
            return confirm_refusal(task, submission, error);
        }
        return failure(error, EXIT_USAGE,
                       "no variant of %s gives an answer to %s, so no output can be checked there",
                       task->name, submission.input->name);
    }
    if (!hold_against_answer(task, submission, outcome, note, error)) {
        return false;
    }
    if (outcome_ok(outcome)) {
        return true;
    }
    if (!is_among_equals(task, submission)) {
        return confirm_refusal(task, submission, error);
    }
    g_autofree char *dispute = g_strdup_printf(
        "the variants disagree, and no reference says which is right: on %s, %s differs from what "
        "they gave before",
        submission.input->name, submission.subject->name);
    return take_dispute(task, submission, dispute, outcome, error);
}

bool task_append_judging_key(const Task *task, const Input *input, const Answer *answer,
                             GString *key, GError **error) {
    if (task->any_output) {
        g_string_append_printf(key, "\n%s any output ", input->hash);
        return true;
    }
    g_autofree char *of_answer =
        answer->bytes != NULL ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, answer->bytes)
                              : g_strdup("unanswered");
    g_string_append_printf(key, "\n%s %s ", input->hash, of_answer);
    return task->kind->output_rules == NULL || checker_append_key(task, input, key, error);
}
