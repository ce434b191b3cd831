#include "bench/lab/measure/kernel_pace.h"

#include <math.h>

#include "bench/lab/analyze/statistics.h"
#include "bench/lab/measure/kernel_answers.h"

enum { CALIBRATIONS = 4, REPLAY_READINGS = 5, REPLAYS = 3, GROWTH = 2 };

static const double SPARE_BUDGETS = 3;

/* Refilling the caches costs a few milliseconds at most, which a longer pass hardly notices. */
static const double SHORT_PASS_NS = 20e6;

/* About what it takes to load a solver anew. */
static const double LOADING_NS = 150e3;

/* A replay that saves less than this is not worth a slower run. */
static const double HARMLESS_GAIN = 1.02;

RunnerSpec kernel_spec(const CaseState *state, const Inputs *inputs,
                       const ContestantState *contestant) {
    const Case *bench_case = state->bench_case;
    const double slice_seconds = bench_case->budget_seconds * (inputs->paths->len + 1) +
                                 4 * bench_case->workload->sample_seconds;
    return (RunnerSpec){.subject = contestant->contestant->subject,
                        .paths = inputs->paths,
                        .limits.seconds = 1 + SPARE_BUDGETS * slice_seconds,
                        .phase = bench_case->phase,
                        .load_seconds = inputs->load_seconds};
}

static double pass_ns(const CaseState *state, const ContestantState *contestant) {
    return contestant->cost_ns * state->inputs->paths->len;
}

static bool is_loaded_anew(const ContestantState *contestant) {
    return contestant->contestant->subject->libraries != NULL;
}

static uint64_t passes_to_fill(double seconds, double pass_ns) {
    return (uint64_t)fmin(fmax(round(seconds * 1e9 / pass_ns), 1), 1e6);
}

/* A pass that takes as long as forgetting does always gets it. That is cheaper than finding out. */
static bool always_forgets(const CaseState *state, const ContestantState *contestant) {
    return pass_ns(state, contestant) >= predictor_flush_here().nanoseconds;
}

/* A disturbance only ever adds time, so the least of several readings counts. */
static bool find_cost(const CaseState *state, ContestantState *contestant, Runner *runner,
                      GError **error) {
    const double seconds = fmin(state->bench_case->workload->slice_seconds, 0.01);
    for (uint32_t i = 0; i < CALIBRATIONS && outcome_ok(&runner->outcome); i++) {
        const double loading_ns = is_loaded_anew(contestant) ? LOADING_NS : 0;
        const Slice slice = {.passes =
                                 passes_to_fill(seconds, pass_ns(state, contestant) + loading_ns)};
        if (!runner_time(runner, slice, error)) {
            return false;
        }
        contestant->cost_ns = fmin(contestant->cost_ns, fmax(runner->cost_ns, 1));
        if (pass_ns(state, contestant) > SHORT_PASS_NS) {
            break;
        }
    }
    return true;
}

/* Sets a pass after forgetting against one after replays, in turns. The replay forgets one branch,
 * which is none, so that both are read from the same clock. */
static bool try_replay(CaseState *state, ContestantState *contestant, Runner *runner,
                       GError **error) {
    const Slice as_new = {.warm_ups = 2, .passes = 1, .forget = predictor_flush_here().branches};
    const Slice replayed = {.warm_ups = REPLAYS, .passes = 1, .forget = 1};
    const double *time = &runner->sample.figures[FIGURE_WALL_NS];
    double gains[REPLAY_READINGS];
    for (size_t i = 0; i < REPLAY_READINGS; i++) {
        if (!runner_time(runner, as_new, error)) {
            return false;
        }
        const double new_ns = *time;
        if (!runner_time(runner, replayed, error)) {
            return false;
        }
        gains[i] = new_ns / *time;
    }
    if (outcome_ok(&runner->outcome) && median(gains, REPLAY_READINGS) > HARMLESS_GAIN) {
        state->can_be_learnt = true;
        contestant->cost_ns *= median(gains, REPLAY_READINGS);
    }
    return true;
}

bool kernel_calibrate(CaseState *state, ContestantState *contestant, GError **error) {
    g_auto(Runner) runner = {0};
    if (!runner_open(&runner, kernel_spec(state, state->inputs, contestant), error) ||
        !find_cost(state, contestant, &runner, error)) {
        return false;
    }
    if (!always_forgets(state, contestant) && !try_replay(state, contestant, &runner, error)) {
        return false;
    }
    return kernel_check_answers(state, state->inputs, contestant, &runner, error);
}

/* Forgetting also takes away how the code's own loops go, which costs the next solve a microsecond
 * or so. A pass of many inputs makes nothing of that, so there should be as many as take the
 * quickest contestant as long as forgetting does, and as fit in the slowest one's round. */
static guint inputs_wanted(const CaseState *state) {
    double quickest = INFINITY;
    for (guint i = 0; i < state->count; i++) {
        if (contestant_ok(&state->contestants[i])) {
            quickest = fmin(quickest, state->contestants[i].cost_ns);
        }
    }
    const double fitting =
        state->bench_case->workload->sample_seconds * 1e9 / meter_slowest_cost(state);
    guint count = state->inputs->paths->len;
    while (count * quickest < predictor_flush_here().nanoseconds &&
           GROWTH * count <= fmin(fitting, MAX_INPUTS)) {
        count *= GROWTH;
    }
    return count;
}

static uint64_t branches_to_forget(const CaseState *state, const ContestantState *contestant) {
    const bool forgets =
        state->can_be_learnt || contestant->remembers || always_forgets(state, contestant);
    return forgets ? predictor_flush_here().branches : 0;
}

/* With what comes before it. */
static double whole_pass_ns(const CaseState *state, const ContestantState *contestant) {
    return pass_ns(state, contestant) + (is_loaded_anew(contestant) ? LOADING_NS : 0) +
           (branches_to_forget(state, contestant) > 0 ? predictor_flush_here().nanoseconds : 0);
}

/* A slice is whole passes, so the slowest pass sets the length of a turn. */
static uint32_t count_turns(const CaseState *state) {
    const Workload *workload = state->bench_case->workload;
    double slowest = workload->slice_seconds * 1e9;
    for (guint i = 0; i < state->count; i++) {
        if (contestant_ok(&state->contestants[i])) {
            slowest = fmax(slowest, whole_pass_ns(state, &state->contestants[i]));
        }
    }
    if (slowest >= SHORT_PASS_NS || workload->slice_seconds >= workload->sample_seconds) {
        return 1;
    }
    return 2 * (uint32_t)fmax(1, round(workload->sample_seconds * 1e9 / slowest / 2));
}

void kernel_pace(CaseState *state) {
    state->wanted_inputs = 0;
    if (meter_is_lopsided(state, state->inputs->paths->len)) {
        state->wanted_inputs = 1;
    } else if (state->can_be_learnt) {
        state->wanted_inputs = inputs_wanted(state);
    }
    meter_set_turns(state, count_turns(state));
    const double slice_seconds = state->bench_case->workload->sample_seconds / state->turns;
    for (guint i = 0; i < state->count; i++) {
        ContestantState *contestant = &state->contestants[i];
        const double pass = whole_pass_ns(state, contestant);
        const uint64_t passes = passes_to_fill(slice_seconds, pass);
        contestant->pace =
            (Pace){.solves = passes * state->inputs->paths->len,
                   .warm_ups = pass < SHORT_PASS_NS ? MIN(passes, passes_to_fill(0.001, pass)) : 0,
                   .forget = branches_to_forget(state, contestant)};
    }
    meter_share_paces(state);
    for (guint i = 0; i < state->count; i++) {
        ContestantState *contestant = &state->contestants[i];
        if (contestant->remembers) {
            contestant->pace =
                (Pace){state->inputs->paths->len, 0, predictor_flush_here().branches};
            /* A note on its answers matters more, and a gate reads it. */
            if (contestant->note == NULL) {
                contestant->note = "cannot be unloaded, so each pass starts cold, in a new process";
            }
        }
    }
}
