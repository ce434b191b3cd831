/* race.h says what a race does, and meter.h what a slice, a turn and a round are. Read this file
 * from its end: race_run calls run_cases, which leads through run_case and run_rounds to
 * prepare_case and run_round. */
#include "bench/lab/measure/race.h"

#include <math.h>

#include "bench/core/base/interrupt.h"
#include "bench/core/base/progress.h"
#include "bench/core/process/cpu.h"
#include "bench/core/subject/preparation.h"
#include "bench/core/subject/refusal.h"
#include "bench/lab/analyze/compare.h"
#include "bench/lab/measure/round.h"
#include "bench/lab/measure/stop_rule.h"

static const double BUDGET_OVER_FIRST_RUN = 10;

/* A case of a joint plan gets its further time in stints, each of which adds half to what it has
 * had. */
static const double SHORTEST_STINT_SECONDS = 0.1;

static const Meter *meter_of(const Case *bench_case) {
    if (bench_case->workload->benchmarks != NULL) {
        return &benchmark_meter;
    }
    return bench_case->timer == TIMER_KERNEL ? &kernel_meter : &process_meter;
}

typedef struct {
    const Plan *plan;
    Recorder *recorder;
    bool quiet;
    guint case_index;
    /* The cases before this one were finished before --resume, and do not count in the estimate of
     * the time left. */
    guint first_unfinished;
    Inputs *inputs;
    GHashTable *too_slow; /* contestants of a series that timed out at a smaller size */
    Progress progress;
    double spare_used; /* the share of a joint plan's spare time that is gone; NAN before that */
    bool faulty;
    const char *said_no_counts; /* the last reason given for going without counts */
} Scheduler;

/* Finds the tools that the plan's meters need. */
static bool open_meters(const Plan *plan, GError **error) {
    for (guint i = 0; i < plan->cases->len; i++) {
        const Meter *meter = meter_of(plan_case(plan, i));
        if (meter->open != NULL && !meter->open(error)) {
            return false;
        }
    }
    return true;
}

static void show_progress(Scheduler *scheduler, const Case *bench_case, double share) {
    const double of_cases = (scheduler->case_index - scheduler->first_unfinished + share) /
                            (scheduler->plan->cases->len - scheduler->first_unfinished);
    progress_show(&scheduler->progress,
                  isnan(scheduler->spare_used) ? of_cases : scheduler->spare_used,
                  bench_case->name);
}

/* Returns what is recorded so far of one contestant of the case, or NULL. */
static ContestantResult *recorded_of(const Scheduler *scheduler, const Case *bench_case,
                                     guint index) {
    const Row row =
        recorder_identify(scheduler->recorder, bench_case, case_member(bench_case, index));
    return results_find_contestant(recorder_results(scheduler->recorder), &row);
}

static CaseResult *recorded_case(const Scheduler *scheduler, const Case *bench_case) {
    const Row row = recorder_identify(scheduler->recorder, bench_case, case_member(bench_case, 0));
    return results_find_case(recorder_results(scheduler->recorder), &row);
}

static bool next_round(const Scheduler *scheduler, const Case *bench_case, bool *wanted,
                       uint32_t *number) {
    g_autofree ContestantResult **recorded =
        g_new(ContestantResult *, bench_case->contestants->len);
    for (guint i = 0; i < bench_case->contestants->len; i++) {
        recorded[i] = recorded_of(scheduler, bench_case, i);
    }
    return stop_rule_next(bench_case, recorded_case(scheduler, bench_case), recorded, wanted,
                          number);
}

/* Names a contestant within a sweep of sizes. The key is the same at every size. */
static char *series_key(const Case *bench_case, const Contestant *contestant) {
    return g_strdup_printf("%s\n%u\n%s\n%s\n%s", bench_case->workload->name,
                           bench_case->point.line_number, timer_names[bench_case->timer],
                           bench_case->phase.name, contestant->name);
}

/* A contestant starts a case as failed if the results that are being resumed say so, or if it ran
 * out of time at a smaller size of the same sweep. */
static ContestantState initial_state(const Scheduler *scheduler, const Case *bench_case,
                                     guint index) {
    ContestantState state = {
        .contestant = case_member(bench_case, index), .verified = sample_empty(), .cost_ns = 1};
    const ContestantResult *recorded = recorded_of(scheduler, bench_case, index);
    g_autofree char *key = series_key(bench_case, state.contestant);
    if (recorded != NULL && recorded->status != STATUS_OK) {
        state.outcome = outcome_new(outcome_named(recorded->outcome), "%s", recorded->note);
    } else if (g_hash_table_contains(scheduler->too_slow, key)) {
        state.outcome = outcome_new(OUTCOME_TOO_SLOW, "over the budget at a smaller size");
    } else {
        state.outcome = state.contestant->subject->unfit;
    }
    return state;
}

static void note_ending(Scheduler *scheduler, const Case *bench_case,
                        const ContestantState *state) {
    const Status status = outcome_status(state->outcome.kind);
    if (status == STATUS_TIMEOUT) {
        g_hash_table_add(scheduler->too_slow, series_key(bench_case, state->contestant));
    }
    scheduler->faulty |= status_is_faulty(status);
    if (status_is_faulty(status) && !scheduler->quiet) {
        progress_clear(&scheduler->progress);
        say("%s on %s: %s: %s", state->contestant->name, bench_case->name, status_names[status],
            state->outcome.detail);
    }
}

/* Finds out whether the contestant failed because the sandbox refused it something, and adds that
 * to its outcome. */
static bool add_refusal(const CaseState *state, ContestantState *contestant, GError **error) {
    const Subject *subject = contestant->contestant->subject;
    const RunnerSpec spec = {.subject = subject,
                             .limits = subject_limits(subject),
                             .swept = &state->bench_case->point.settings,
                             .load_seconds = state->inputs->load_seconds};
    g_autofree char *refusal = NULL;
    if (!refusal_find(spec, inputs_path(state->inputs, 0), &refusal, error)) {
        return false;
    }
    outcome_add_refusal(&contestant->outcome, refusal);
    return true;
}

static bool verify_one(const CaseState *state, ContestantState *contestant, GError **error) {
    const Meter *meter = meter_of(state->bench_case);
    Inputs *shortened = state->inputs->shortened;
    if (contestant->contestant->role == ROLE_CONTROL) {
        meter_copy_to_control(state, contestant);
        return true;
    }
    if (shortened->paths->len > 0 && !meter->verify(state, shortened, contestant, error)) {
        return false;
    }
    if (contestant_ok(contestant) && !meter->verify(state, state->inputs, contestant, error)) {
        return false;
    }
    return !refusal_may_explain(&contestant->outcome) || add_refusal(state, contestant, error);
}

/* Call this after each contestant is verified. The first that is fit settles a budget that scales.
 */
static void scale_budget(CaseState *state, const ContestantState *contestant) {
    if (state->bench_case->scales_budget && state->budget_seconds == SECONDS_RANGE.most &&
        contestant_ok(contestant)) {
        state->budget_seconds = fmax(state->bench_case->budget_seconds,
                                     ceil(BUDGET_OVER_FIRST_RUN * contestant->cost_ns / 1e9));
    }
}

/* Verifies every contestant, and then has the meter set the pace. If the reference overrules an
 * answer that earlier contestants were checked against, all of them are verified again. */
static bool verify_all(Scheduler *scheduler, CaseState *state, GError **error) {
    do {
        state->inputs->overruled = false;
        for (guint i = 0; i < state->count; i++) {
            show_progress(scheduler, state->bench_case, 0);
            if (contestant_ok(&state->contestants[i]) &&
                !verify_one(state, &state->contestants[i], error)) {
                return false;
            }
            scale_budget(state, &state->contestants[i]);
        }
    } while (state->inputs->overruled);
    return meter_of(state->bench_case)->pace(state, error);
}

/* How many inputs the last case asked for, if those serve this case too; or 0. */
static guint count_at_hand(const Scheduler *scheduler, const Case *bench_case) {
    const Inputs *last = scheduler->inputs;
    const bool serve = last != NULL && last->workload == bench_case->workload &&
                       last->point.inputs_number == bench_case->point.inputs_number;
    return serve ? last->asked : 0;
}

/* Gives the case `count` inputs, and verifies its contestants on them. The cases of one point of a
 * sweep follow each other, so the inputs of the last case are used again where they fit. */
static bool use_inputs(Scheduler *scheduler, CaseState *state, guint count, GError **error) {
    const Case *bench_case = state->bench_case;
    const guint at_hand = count_at_hand(scheduler, bench_case);
    if (at_hand == 0 || at_hand != count) {
        g_clear_pointer(&scheduler->inputs, inputs_free);
        scheduler->inputs = inputs_make(bench_case, scheduler->plan->seed, count, error);
    }
    state->inputs = scheduler->inputs;
    return state->inputs != NULL && verify_all(scheduler, state, error);
}

/* Does all that comes before a case's first round. Setting the pace may show that another number of
 * inputs would be better, and the case is then prepared again with those. A resumed case keeps the
 * number that its rows have, and each further build of a point gets the inputs of the first. */
static bool prepare_case(Scheduler *scheduler, CaseState *state, GError **error) {
    const Case *bench_case = state->bench_case;
    const ContestantResult *recorded = recorded_of(scheduler, bench_case, 0);
    const guint at_hand = count_at_hand(scheduler, bench_case);
    const bool keeps_inputs = bench_case->point.compiler != NULL && at_hand > 0;
    guint count = keeps_inputs ? at_hand : bench_case->workload->inputs;
    count = recorded != NULL ? (guint)recorded->inputs : count;
    if (!use_inputs(scheduler, state, count, error)) {
        return false;
    }
    const bool may_change = recorded == NULL && !keeps_inputs && state->wanted_inputs > 0;
    const guint better = may_change ? state->wanted_inputs : count;
    if (better != count && !use_inputs(scheduler, state, better, error)) {
        return false;
    }
    return meter_take_counts(state, &scheduler->said_no_counts, error);
}

/* A hook would inherit the pinning, and might be a whole build. A benchmark has shown whether it
 * has threads, while a command may start any program in any run. */
static bool may_need_more_cpus(const ContestantState *contestant) {
    const Subject *subject = contestant->contestant->subject;
    const bool is_command =
        subject_runs_as_typed(subject) && contestant->contestant->benchmark == NULL;
    return contestant->has_threads || is_command || preparation_is_needed(subject);
}

/* Samples a round with gridlab pinned to one CPU, which its children inherit. The CPU is chosen
 * anew for each round. If any contestant may need more CPUs, none is pinned, so that all meet the
 * same conditions. */
static bool sample_pinned(Round *round, GError **error) {
    bool needs_more = false;
    for (guint i = 0; i < round->state->count; i++) {
        needs_more |= may_need_more_cpus(&round->state->contestants[i]);
    }
    round->cpu = needs_more ? NO_CPU : cpu_present();
    cpu_pin(0, round->cpu);
    const bool sampled = meter_of(round->state->bench_case)->sample(round, error);
    cpu_unpin();
    return sampled;
}

static bool run_round(Scheduler *scheduler, const CaseState *state, const bool *wanted,
                      uint32_t number, double case_started, GError **error) {
    const Case *bench_case = state->bench_case;
    g_autofree ContestantState **members = g_new(ContestantState *, state->count);
    const uint32_t turns = meter_turns_in_round(state, number);
    g_autofree Sample *slices = g_new0(Sample, (size_t)state->count * turns);
    Round round = {.state = state,
                   .number = number,
                   .seed = scheduler->plan->seed + g_str_hash(bench_case->name),
                   .members = members,
                   .slices = slices,
                   .turns = turns};
    for (guint i = 0; i < state->count; i++) {
        if (wanted[i] && contestant_ok(&state->contestants[i])) {
            members[round.count++] = &state->contestants[i];
        }
    }
    if (!interrupt_check(error) || (round.count > 0 && !sample_pinned(&round, error))) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
        return false;
    }
    const double seconds = clock_seconds() - case_started;
    show_progress(scheduler, bench_case,
                  bench_case->stopping.decide ? fmin(1, seconds / bench_case->stopping.max_seconds)
                                              : (number + 1.0) / bench_case->stopping.rounds);
    return recorder_add_round(scheduler->recorder, &round, wanted, seconds, error);
}

static bool run_rounds(Scheduler *scheduler, CaseState *state, GError **error) {
    const Case *bench_case = state->bench_case;
    g_autofree bool *wanted = g_new(bool, state->count);
    uint32_t number = 0;
    if (!next_round(scheduler, bench_case, wanted, &number)) {
        if (scheduler->first_unfinished == scheduler->case_index) {
            scheduler->first_unfinished++;
        }
        return true;
    }
    if (!scheduler->progress.on_terminal && !scheduler->quiet) {
        say("[%u/%u] %s, %s timer, phase %s", scheduler->case_index + 1,
            scheduler->plan->cases->len, bench_case->name, timer_names[bench_case->timer],
            bench_case->phase.name);
    }
    if (!prepare_case(scheduler, state, error)) {
        return false;
    }
    const double started =
        clock_seconds() - stop_rule_seconds(recorded_case(scheduler, bench_case));
    do {
        if (!run_round(scheduler, state, wanted, number, started, error)) {
            return false;
        }
    } while (next_round(scheduler, bench_case, wanted, &number));
    return true;
}

static bool run_case(Scheduler *scheduler, const Case *bench_case, GError **error) {
    const guint count = bench_case->contestants->len;
    g_autofree ContestantState *contestants = g_new(ContestantState, count);
    for (guint i = 0; i < count; i++) {
        contestants[i] = initial_state(scheduler, bench_case, i);
    }
    CaseState state = {.bench_case = bench_case,
                       .contestants = contestants,
                       .count = count,
                       .budget_seconds = bench_case->scales_budget ? SECONDS_RANGE.most
                                                                   : bench_case->budget_seconds};
    const bool finished = run_rounds(scheduler, &state, error);
    for (guint i = 0; i < count; i++) {
        note_ending(scheduler, bench_case, &contestants[i]);
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
    return finished;
}

/* Plays a case until its rounds have taken that many seconds in all, or it is decided. */
static bool run_case_until(Scheduler *scheduler, const Case *bench_case, double seconds,
                           GError **error) {
    Case limited = *bench_case;
    limited.stopping.max_seconds = seconds;
    return run_case(scheduler, &limited, error);
}

/* Returns how much a case of a joint plan would gain from another stint, or -1 if it is decided. */
static double doubt_in(const Scheduler *scheduler, const Case *bench_case) {
    Case unlimited = *bench_case;
    unlimited.stopping.max_seconds = INFINITY;
    g_autofree bool *wanted = g_new(bool, bench_case->contestants->len);
    return next_round(scheduler, &unlimited, wanted, &(uint32_t){0})
               ? stop_rule_doubt(recorded_case(scheduler, bench_case))
               : -1;
}

/* What is left of a joint plan's time. On a busy machine the first intervals may have taken it all,
 * and they are too wide to show a small change. So at least half of their time is left. */
static double spare_seconds(const Scheduler *scheduler) {
    double planned = 0;
    double used = 0;
    for (guint i = 0; i < scheduler->plan->cases->len; i++) {
        const Case *bench_case = plan_case(scheduler->plan, i);
        planned += bench_case->stopping.max_seconds;
        used += stop_rule_seconds(recorded_case(scheduler, bench_case));
    }
    return fmax(planned - used, used / 2);
}

static guint index_of_largest(const double *values, guint count) {
    guint largest = 0;
    for (guint i = 1; i < count; i++) {
        largest = values[i] > values[largest] ? i : largest;
    }
    return largest;
}

/* Each case of a joint plan has had only the rounds for a first interval. This gives the rest of
 * their time, stint by stint, to whichever is most in doubt. */
static bool share_spare_time(Scheduler *scheduler, GError **error) {
    const Plan *plan = scheduler->plan;
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(double));
    double *doubts = (double *)g_array_set_size(list, plan->cases->len)->data;
    for (guint i = 0; i < plan->cases->len; i++) {
        doubts[i] = doubt_in(scheduler, plan_case(plan, i));
    }
    progress_clear(&scheduler->progress);
    scheduler->progress = progress_start();
    const double spare = spare_seconds(scheduler);
    for (double used = 0; used < spare;) {
        const guint chosen = index_of_largest(doubts, plan->cases->len);
        if (doubts[chosen] < 0) {
            break;
        }
        const Case *bench_case = plan_case(plan, chosen);
        const double before = stop_rule_seconds(recorded_case(scheduler, bench_case));
        const double stint = fmax(fmin(before / 2, spare - used), SHORTEST_STINT_SECONDS);
        scheduler->spare_used = used / spare;
        if (!run_case_until(scheduler, bench_case, before + stint, error)) {
            return false;
        }
        used += stop_rule_seconds(recorded_case(scheduler, bench_case)) - before;
        doubts[chosen] = doubt_in(scheduler, bench_case);
    }
    return true;
}

static bool run_cases(const Plan *plan, Recorder *recorder, bool quiet, bool *faulty,
                      GError **error) {
    g_autoptr(GHashTable) too_slow = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Scheduler scheduler = {.plan = plan,
                           .recorder = recorder,
                           .quiet = quiet,
                           .too_slow = too_slow,
                           .progress = progress_start(),
                           .spare_used = NAN};
    bool finished = true;
    for (; finished && scheduler.case_index < plan->cases->len; scheduler.case_index++) {
        const Case *bench_case = plan_case(plan, scheduler.case_index);
        finished = run_case_until(&scheduler, bench_case,
                                  plan->is_joint ? 0 : bench_case->stopping.max_seconds, error);
    }
    finished = finished && (!plan->is_joint || share_spare_time(&scheduler, error));
    progress_clear(&scheduler.progress);
    g_clear_pointer(&scheduler.inputs, inputs_free);
    *faulty = scheduler.faulty;
    return finished;
}

bool race_open(Race *race, Suite *suite, const Choices *choices, Recording recording,
               GError **error) {
    race->suite = suite;
    race->plan = plan_make(suite, choices, error);
    if (race->plan == NULL || !open_meters(race->plan, error)) {
        return false;
    }
    race->recorder =
        recorder_open(race->plan, recording.command, recording.mode, recording.path, error);
    if (race->recorder == NULL) {
        return false;
    }
    race->results = recorder_results(race->recorder);
    return true;
}

bool race_run(Race *race, bool quiet, GError **error) {
    const bool finished = run_cases(race->plan, race->recorder, quiet, &race->faulty, error);
    const bool has_rows = race->results->cases->len > 0;
    if (!finished && !has_rows && failure_status(*error) == EXIT_USAGE) {
        recorder_remove_file(race->recorder);
    }
    GError **unless_set = finished ? error : NULL;
    if (has_rows && !results_compare(race->results, NULL, unless_set)) {
        return false;
    }
    return finished;
}

void race_clear(Race *race) {
    g_clear_pointer(&race->recorder, recorder_close);
    g_clear_pointer(&race->plan, plan_free);
    g_clear_pointer(&race->suite, suite_free);
}
