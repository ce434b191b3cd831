#include "bench/lab/measure/kernel_answers.h"

/* Only behind a harness can two answers to one input both be right. */
static bool check_changes(Inputs *inputs, ContestantState *contestant, Runner *runner,
                          GError **error) {
    while (contestant_ok(contestant) && runner->changed_input != 0) {
        if (!meter_check_answer(inputs, runner->changed_input - 1, contestant, runner->changed_to,
                                error)) {
            return false;
        }
        const Subject *subject = runner->spec.subject;
        if (contestant_ok(contestant) && subject->problem != NULL && !subject->solves_nothing) {
            contestant->outcome = outcome_new(OUTCOME_WRONG, "gave another answer, for input %u",
                                              runner->changed_input);
        }
        if (!runner_next_change(runner, error)) {
            return false;
        }
    }
    return true;
}

bool kernel_check_answers(const CaseState *state, Inputs *inputs, ContestantState *contestant,
                          Runner *runner, GError **error) {
    if (!runner_collect(runner, error)) {
        return false;
    }
    meter_take_outcome(state, contestant, &runner->outcome);
    for (guint i = 0; i < inputs->paths->len; i++) {
        if (!meter_check_answer(inputs, i, contestant, runner_output(runner, i), error)) {
            return false;
        }
    }
    if (!contestant_ok(contestant)) {
        return true;
    }
    const bool checked = check_changes(inputs, contestant, runner, error);
    if (!contestant_ok(contestant)) {
        contestant->outcome = outcome_new(
            OUTCOME_WRONG, "was right at first, so it may keep state between calls; then it %s",
            contestant->outcome.detail);
    }
    return checked;
}
