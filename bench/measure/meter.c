/* What the meters share. */
#include "bench/measure/meter.h"

#include <math.h>

/* Another build's twin that is further apart than this is not the same code. */
static const double CLOSE_GAP = 2;
static const double TWIN_GAP = 20;

void meter_take_outcome(const CaseState *state, ContestantState *contestant,
                        const Outcome *outcome) {
    if (contestant_ok(contestant)) {
        contestant->outcome = outcome->kind != OUTCOME_TOO_SLOW
                                  ? *outcome
                                  : outcome_new(OUTCOME_TOO_SLOW, "over the budget of %g s",
                                                state->bench_case->budget_seconds);
    }
}

bool meter_check_answer(Inputs *inputs, guint index, ContestantState *contestant,
                        const GString *output, GError **error) {
    const Subject *subject = contestant->contestant->subject;
    if (!contestant_ok(contestant) || subject->solves_nothing) {
        return true;
    }
    if (subject->rules == RULES_CODETREE) {
        contestant->note = "by CodeTree's rules";
    }
    return inputs_judge(inputs, index, subject, output, &contestant->outcome, &contestant->note,
                        error);
}

void meter_copy_to_control(const CaseState *state, ContestantState *control) {
    const Contestant *contestant = control->contestant;
    *control = state->contestants[0];
    control->contestant = contestant;
}

double meter_slowest_cost(const CaseState *state) {
    double slowest = 1;
    for (guint i = 0; i < state->count; i++) {
        if (contestant_ok(&state->contestants[i])) {
            slowest = fmax(slowest, state->contestants[i].cost_ns);
        }
    }
    return slowest;
}

void meter_set_turns(CaseState *state, uint32_t turns) {
    state->layouts = 1;
    for (guint i = 0; i < state->count; i++) {
        state->layouts =
            MAX(state->layouts, subject_layouts(state->contestants[i].contestant->subject));
    }
    state->turns = (uint32_t)round_up(turns, state->layouts);
}

static double allowed_gap(const Contestant *contestant, const Contestant *earlier) {
    if (contestant->original != earlier ||
        (contestant->role != ROLE_CONTROL && contestant->role != ROLE_AGAINST)) {
        return CLOSE_GAP;
    }
    return contestant->role == ROLE_CONTROL ? INFINITY : TWIN_GAP;
}

void meter_share_paces(CaseState *state) {
    for (guint i = 1; i < state->count; i++) {
        ContestantState *own = &state->contestants[i];
        double widest = 0;
        for (const ContestantState *earlier = state->contestants; earlier < own; earlier++) {
            const double gap = allowed_gap(own->contestant, earlier->contestant);
            const double ratio = earlier->cost_ns / own->cost_ns;
            if (contestant_ok(earlier) && gap > widest && ratio <= gap && ratio >= 1 / gap) {
                own->pace = earlier->pace;
                widest = gap;
            }
        }
    }
}
