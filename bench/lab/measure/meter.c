/* What the meters share. */
#include "bench/lab/measure/meter.h"

#include <math.h>

/* Another build's twin that is further apart than this is not the same code. */
static const double CLOSE_GAP = 2;
static const double TWIN_GAP = 20;

/* A layout is worth about a tenth, and the interval of a large difference is widened twofold. */
static const double LOPSIDED_GAP = 10;
static const double FEWEST_NARROW_ROUNDS = 12; /* of the sequential sign test */

void meter_take_outcome(const CaseState *state, ContestantState *contestant,
                        const Outcome *outcome) {
    if (!contestant_ok(contestant)) {
        return;
    }
    if (outcome->kind == OUTCOME_TOO_SLOW) {
        contestant->outcome = outcome_new(OUTCOME_TOO_SLOW, "over the budget of %g s",
                                          state->bench_case->budget_seconds);
    } else {
        contestant->outcome = *outcome;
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

bool meter_is_lopsided(const CaseState *state, guint solves) {
    const Stopping *stopping = &state->bench_case->stopping;
    const ContestantState *pair = state->contestants;
    if (!stopping->decide || state->count != 2 || !contestant_ok(&pair[0]) ||
        !contestant_ok(&pair[1])) {
        return false;
    }
    const double slower_ns = fmax(pair[0].cost_ns, pair[1].cost_ns);
    const double quicker_ns = fmin(pair[0].cost_ns, pair[1].cost_ns);
    return slower_ns > LOPSIDED_GAP * quicker_ns &&
           FEWEST_NARROW_ROUNDS * solves * slower_ns > stopping->max_seconds * 1e9;
}

static uint32_t most_layouts(const CaseState *state) {
    uint32_t layouts = 1;
    for (guint i = 0; i < state->count; i++) {
        layouts = MAX(layouts, subject_layouts(state->contestants[i].contestant->subject));
    }
    return layouts;
}

void meter_set_turns(CaseState *state, uint32_t turns) {
    state->layouts = meter_is_lopsided(state, 1) ? 1 : most_layouts(state);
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
