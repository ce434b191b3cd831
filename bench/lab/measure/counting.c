#include "bench/lab/measure/counting.h"

#include "bench/lab/profile/counts.h"
#include "bench/lab/profile/profile_text.h"

static const double SLOWEST_COUNTED_NS = 0.5e9;

static bool count_one(const CaseState *state, ContestantState *contestant, const char **last_cause,
                      GError **error) {
    const Subject *subject = contestant->contestant->subject;
    const Case *bench_case = state->bench_case;
    g_auto(Counts) counts = {0};
    if (!bench_case->takes_counts || !contestant_ok(contestant) ||
        contestant->contestant->role == ROLE_CONTROL) {
        return true;
    }
    if (contestant->cost_ns > SLOWEST_COUNTED_NS) {
        say("%s on %s gets no counts: it would take minutes under valgrind", subject->name,
            bench_case->name);
        return true;
    }
    const char *path = inputs_path(state->inputs, 0);
    if (!counts_run(subject, bench_case->phase, path, &counts, error) ||
        (outcome_ok(&counts.outcome) &&
         !counts_simulate(subject, bench_case->phase, path, &counts, error))) {
        return false;
    }
    if (counts.note != NULL) {
        if (g_strcmp0(counts.note, *last_cause) != 0) {
            say("going on without counts for %s: %s", subject->name, counts.note);
        }
        *last_cause = g_intern_string(counts.note);
        return true;
    }
    meter_take_outcome(state, contestant, &counts.outcome);
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
        contestant->verified.figures[figure] = counts.sample.figures[figure];
    }
    if (counts.profile != NULL) {
        g_autofree char *functions = profile_summarize(counts.profile);
        g_autofree char *lines = profile_list_lines(counts.profile);
        contestant->hottest = g_intern_string(functions);
        contestant->hottest_lines = g_intern_string(lines);
    }
    return true;
}

bool counting_take(const CaseState *state, const char **last_cause, GError **error) {
    for (guint i = 0; i < state->count; i++) {
        if (!count_one(state, &state->contestants[i], last_cause, error)) {
            return false;
        }
    }
    return true;
}
