/* What the meters share. */
#include "bench/lab/measure/meter.h"

#include <math.h>

#include "bench/core/base/pool.h"
#include "bench/lab/profile/counts.h"
#include "bench/lab/profile/profile_text.h"

/* Two contestants share a pace if their costs differ by at most CLOSE_GAP times. A variant and its
 * twin from another build may differ by TWIN_GAP times, beyond which they cannot be the same
 * code. */
static const double CLOSE_GAP = 2;
static const double TWIN_GAP = 20;

/* In a lopsided case one contestant takes over this many times as long as the other. The interval
 * of so large a difference is widened twofold, which covers the tenth that another layout could
 * change. */
static const double LOPSIDED_GAP = 10;
static const double FEWEST_NARROW_ROUNDS = 7; /* that the sequential sign test needs */

/* A short round has a quarter of the turns. It keeps a few, so that a program's rare slow runs have
 * a chance to show. */
enum { SHORT_ROUNDS = 12, SHORTENING = 4, FEWEST_SHORT_TURNS = 4 };

void meter_take_outcome(const CaseState *state, ContestantState *contestant,
                        const Outcome *outcome) {
    if (!contestant_ok(contestant)) {
        return;
    }
    if (outcome->kind == OUTCOME_TOO_SLOW) {
        contestant->outcome =
            outcome_new(OUTCOME_TOO_SLOW, "over the budget of %g s", state->budget_seconds);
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

uint32_t meter_turns_in_round(const CaseState *state, uint32_t number) {
    if (!state->bench_case->stopping.decide || number >= SHORT_ROUNDS) {
        return state->turns;
    }
    const uint32_t turns = MAX(state->turns / SHORTENING, FEWEST_SHORT_TURNS);
    return MIN((uint32_t)round_up(turns, MAX(state->layouts, 2)), state->turns);
}

/* Returns the factor by which the costs of two contestants may differ if they are to share a
 * pace. */
static double allowed_gap(const Contestant *contestant, const Contestant *earlier) {
    if (contestant->original != earlier ||
        (contestant->role != ROLE_CONTROL && contestant->role != ROLE_AGAINST)) {
        return CLOSE_GAP;
    }
    return contestant->role == ROLE_CONTROL ? INFINITY : TWIN_GAP;
}

static bool is_within(double one, double other, double factor) {
    return one <= other * factor && other <= one * factor;
}

bool meter_are_close(const ContestantState *later, const ContestantState *earlier) {
    const double gap = allowed_gap(later->contestant, earlier->contestant);
    return contestant_ok(earlier) && is_within(later->cost_ns, earlier->cost_ns, gap) &&
           (later->work_ns == 0 || is_within(later->work_ns, earlier->work_ns, gap));
}

static bool are_timed_alike(const Traits *one, const Traits *other) {
    return one->keeps_state == other->keeps_state && one->is_stuck == other->is_stuck &&
           one->shares_state == other->shares_state && one->is_learnable == other->is_learnable;
}

void meter_share_paces(CaseState *state) {
    for (guint i = 1; i < state->count; i++) {
        ContestantState *later = &state->contestants[i];
        double widest = 0;
        for (const ContestantState *earlier = state->contestants; earlier < later; earlier++) {
            const double gap = allowed_gap(later->contestant, earlier->contestant);
            if (gap > widest && meter_are_close(later, earlier) &&
                are_timed_alike(&later->traits, &earlier->traits)) {
                later->pace = earlier->pace;
                widest = gap;
            }
        }
    }
}

/* ---- Counts ---- */

/* A solve that takes longer than this would take minutes under valgrind. */
static const double SLOWEST_COUNTED_NS = 0.5e9;

static bool is_counted(const ContestantState *contestant) {
    return contestant_ok(contestant) && contestant->contestant->role != ROLE_CONTROL;
}

/* Counts do not depend on the clock, so the contestants are counted side by side. */
typedef struct {
    const CaseState *state;
    Counts *counts; /* for each contestant */
} Counting;

static bool count_one(void *context, guint index, GError **error) {
    const Counting *counting = context;
    const ContestantState *contestant = &counting->state->contestants[index];
    if (!is_counted(contestant) || contestant->cost_ns > SLOWEST_COUNTED_NS) {
        return true;
    }
    const Subject *subject = contestant->contestant->subject;
    const Phase phase = counting->state->bench_case->phase;
    const char *path = inputs_path(counting->state->inputs, 0);
    Counts *counts = &counting->counts[index];
    return counts_run(subject, phase, path, counts, error) &&
           (!outcome_ok(&counts->outcome) || counts_simulate(subject, phase, path, counts, error));
}

static void take_counts(const CaseState *state, ContestantState *contestant, const Counts *counts,
                        const char **last_cause) {
    const Subject *subject = contestant->contestant->subject;
    if (contestant->cost_ns > SLOWEST_COUNTED_NS) {
        say("%s on %s gets no counts: it would take minutes under valgrind", subject->name,
            state->bench_case->name);
        return;
    }
    if (counts->note != NULL) {
        if (g_strcmp0(counts->note, *last_cause) != 0) {
            say("going on without counts for %s: %s", subject->name, counts->note);
        }
        *last_cause = g_intern_string(counts->note);
        return;
    }
    meter_take_outcome(state, contestant, &counts->outcome);
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
        contestant->verified.figures[figure] = counts->sample.figures[figure];
    }
    if (counts->profile != NULL) {
        g_autofree char *functions = profile_summarize(counts->profile);
        g_autofree char *lines = profile_list_lines(counts->profile);
        contestant->hottest = g_intern_string(functions);
        contestant->hottest_lines = g_intern_string(lines);
    }
}

bool meter_take_counts(const CaseState *state, const char **last_cause, GError **error) {
    if (!state->bench_case->takes_counts) {
        return true;
    }
    Counting counting = {state, g_new0(Counts, state->count)};
    const bool counted = pool_run(state->count, count_one, &counting, "counting", error);
    for (guint i = 0; i < state->count; i++) {
        if (counted && is_counted(&state->contestants[i])) {
            take_counts(state, &state->contestants[i], &counting.counts[i], last_cause);
        }
        counts_clear(&counting.counts[i]);
    }
    g_free(counting.counts);
    return counted;
}
