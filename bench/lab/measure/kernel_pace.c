/* How the kernel timer makes up a contestant's slices.
 *
 * A solve must be timed as it would run in a long loop over inputs that it has never met: with its
 * code and its tables warm, and with nothing remembered. There are only a few inputs, so they must
 * be met again. Two things could remember them, and each is dealt with only where it does.
 *
 * The code itself could. If its solves leave anything behind (lab/worker/solver.h), it is loaded
 * anew before each pass, and then solves a warm-up input that is none of the timed ones. Often all
 * that it left was a table, which the warm-up input has built. The timed inputs then change
 * nothing, and the code stays loaded.
 *
 * The processor's branch predictor could. Trial slices show whether a replay is faster. If it is,
 * the predictor is flushed before each pass.
 *
 * Reading the clock takes longer than many a function. So short solves are timed in batches, with
 * one reading around all. If neither the code nor the predictor remembers, a batch may have the
 * same input many times. Otherwise the case asks for more inputs. */
#include <math.h>

#include "bench/lab/analyze/statistics.h"
#include "bench/lab/measure/kernel_meter.h"

enum { TRIALS = 5, REPLAYS = 3, GROWTH = 2 };

/* A solve that takes longer than this was timed well enough when it was verified, and a pass that
 * takes longer than the second was by its first trial slice. */
static const double LONG_SOLVE_NS = 300e6;
static const double LONG_TRIAL_NS = 2e6;

/* A pass that takes longer than this gets no warm-up, and its round has only one turn. */
static const double SHORT_PASS_NS = 20e6;

/* Loading a user's library anew takes about this long. */
static const double LOADING_NS = 150e3;

/* A batch takes at least this long, so that the clock's own noise is about 1% of it. But its states
 * may take only so much memory, and so much time to make. */
static const double BATCH_NS = 2000;
static const double MOST_BATCH_BYTES = 16e6;
static const double LONGEST_PREPARATION_NS = 2e6;

/* Flushing the predictor makes a race slower. It is left out if replaying the inputs speeds a pass
 * up by less than this factor. */
static const double HARMLESS_GAIN = 1.02;

/* A flush also removes what the processor knew of the code's own loops. Learning those again costs
 * a pass up to this much, which is no gain of a replay. */
static const double RELEARNING_NS = 40;

static guint input_count(const CaseState *state) {
    return state->inputs->paths->len;
}

static bool is_user_code(const ContestantState *contestant) {
    return subject_is_user_code(contestant->contestant->subject);
}

static bool is_reloaded(const ContestantState *contestant) {
    return is_user_code(contestant) && contestant->traits.keeps_state;
}

/* The memory that one solve works on. The peak is NAN where it could not be counted. */
static double solve_bytes(const CaseState *state, const ContestantState *contestant) {
    return state->inputs->bytes / input_count(state) +
           fmax(0, contestant->verified.figures[FIGURE_PEAK_BYTES]);
}

/* Returns how many solves to time together. It is a power of two, so that noise seldom moves it. */
static uint64_t batch_size(const CaseState *state, const ContestantState *contestant) {
    if (!is_user_code(contestant) || contestant->traits.shares_state) {
        return 1;
    }
    const double most = fmin(fmin(MOST_BATCH_BYTES / solve_bytes(state, contestant), MAX_BATCH),
                             LONGEST_PREPARATION_NS / contestant->cost_ns);
    uint64_t size = 1;
    while ((double)size * contestant->work_ns < BATCH_NS && 2 * (double)size <= most) {
        size *= 2;
    }
    return size;
}

/* Returns a slice of one pass. Without a flush, it may replay the inputs to fill a batch. */
static Slice plain_slice(const CaseState *state, const ContestantState *contestant, bool flushes) {
    const uint64_t batch = batch_size(state, contestant);
    const bool may_replay = !flushes && !is_reloaded(contestant);
    return (Slice){.passes = 1,
                   .flush_branches = flushes ? predictor_flush_here().branches : 0,
                   .replays = may_replay ? (batch - 1) / input_count(state) : 0,
                   .batch = batch,
                   .stays_loaded = !is_reloaded(contestant)};
}

static uint64_t solves_in_pass(const CaseState *state, Slice slice) {
    return state->splits_inputs ? 1 : input_count(state) * (1 + slice.replays);
}

/* Returns the time of a pass with all that is not timed. */
static double whole_pass_ns(const CaseState *state, const ContestantState *contestant,
                            Slice slice) {
    return contestant->cost_ns * (double)solves_in_pass(state, slice) +
           (is_reloaded(contestant) ? LOADING_NS : 0) +
           (slice.flush_branches > 0 ? predictor_flush_here().nanoseconds : 0);
}

/* Returns how many passes of that length take about `seconds`, and at least 1. */
static uint64_t passes_to_fill(double seconds, double pass_ns) {
    return (uint64_t)fmin(fmax(round(seconds * 1e9 / pass_ns), 1), 1e6);
}

/* ---- Trial slices ---- */

/* A warm-up input may take this many times as long as the first solves of the timed inputs did, and
 * a millisecond more. */
static const double LONGEST_WARM_UP = 4;

/* Tries the case's warm-up input on code that keeps state. The code was never promised that input,
 * so a failure on it is no fault. The code then goes without. */
static bool try_warm_up(const CaseState *state, ContestantState *contestant, GError **error) {
    RunnerSpec spec = kernel_worker_spec(state, state->inputs, contestant);
    if (!inputs_find_warm_up(state->inputs, &spec.warm_up, error)) {
        return false;
    }
    if (spec.warm_up == NULL) {
        return true;
    }
    const double pass_ns = contestant->cost_ns * input_count(state);
    const double allowed_ns = LONGEST_WARM_UP * pass_ns + 1e6;
    spec.limits.seconds = 0.5 + 2 * (allowed_ns + pass_ns) / 1e9;
    spec.may_crash = true;
    g_auto(Runner) runner = {0};
    if (!runner_open(&runner, spec, error) || !runner_solve(&runner, error)) {
        return false;
    }
    const Message *reply = runner_reply(&runner);
    if (!outcome_ok(&runner.outcome) || (double)reply->warm_up_ns > allowed_ns) {
        return true;
    }
    contestant->verified.figures[FIGURE_CPU_NS] = runner.sample.figures[FIGURE_CPU_NS];
    contestant->traits.warm_up = spec.warm_up;
    contestant->traits.keeps_state = reply->keeps_state != 0;
    contestant->traits.shares_state = reply->shares_state != 0;
    contestant->cost_ns = contestant->work_ns = fmin(contestant->cost_ns, fmax(runner.cost_ns, 1));
    return kernel_check_answers(state, state->inputs, contestant, &runner, error);
}

/* If a pass takes at least as long as a predictor flush, it is always flushed. That costs less than
 * finding out whether the flush is needed. */
static bool always_flushes(const CaseState *state, const ContestantState *contestant) {
    return contestant->cost_ns * input_count(state) >= predictor_flush_here().nanoseconds &&
           contestant->work_ns >= BATCH_NS;
}

/* Lowers the contestant's `cost_ns` and `work_ns` to the least of several trial slices. The least
 * is the best estimate, because a disturbance can only add time. Long passes need fewer trials. */
static bool find_cost(const CaseState *state, ContestantState *contestant, bool flushes,
                      Runner *runner, GError **error) {
    const double seconds = fmin(state->bench_case->workload->slice_seconds, 0.01);
    for (uint32_t i = 0; i < TRIALS && outcome_ok(&runner->outcome); i++) {
        Slice slice = plain_slice(state, contestant, flushes);
        slice.passes = passes_to_fill(seconds, whole_pass_ns(state, contestant, slice));
        if (!runner_time(runner, slice, error)) {
            return false;
        }
        contestant->cost_ns = fmin(contestant->cost_ns, fmax(runner->cost_ns, 1));
        contestant->work_ns =
            fmin(contestant->work_ns, fmax(runner->sample.figures[FIGURE_WALL_NS], 1));
        const double pass_ns = contestant->cost_ns * input_count(state);
        if (pass_ns > SHORT_PASS_NS ||
            (pass_ns > LONG_TRIAL_NS && contestant->work_ns > BATCH_NS)) {
            break;
        }
    }
    return true;
}

/* Sets `*work_ns` to the median time of a solve in several such slices. */
static bool read_median(Runner *runner, Slice slice, double *work_ns, GError **error) {
    double readings[TRIALS];
    for (size_t i = 0; i < TRIALS; i++) {
        if (!runner_time(runner, slice, error)) {
            return false;
        }
        readings[i] = runner->sample.figures[FIGURE_WALL_NS];
    }
    *work_ns = median(readings, TRIALS);
    return true;
}

/* Finds out whether the branch predictor learns the inputs by heart. The flushed passes come first,
 * because a flush does not remove all that several replays have taught.
 *
 * The worker reads the work clock for a slice with a flush, and may leave a slice without one to
 * Google Benchmark's clock. The two times must come from the same clock. So the replayed slice asks
 * for a flush of one branch, which selects the work clock and is too small to run any branch. */
static bool try_replay(const CaseState *state, ContestantState *contestant, Runner *runner,
                       GError **error) {
    const Slice as_new = plain_slice(state, contestant, true);
    Slice replayed = as_new;
    replayed.warm_ups = REPLAYS;
    replayed.flush_branches = 1;
    double new_ns = 0;
    double replayed_ns = 0;
    if (!read_median(runner, as_new, &new_ns, error) ||
        !read_median(runner, replayed, &replayed_ns, error)) {
        return false;
    }
    contestant->traits.is_learnable = new_ns > HARMLESS_GAIN * replayed_ns &&
                                      (new_ns - replayed_ns) * input_count(state) > RELEARNING_NS;
    return contestant->traits.is_learnable || find_cost(state, contestant, false, runner, error);
}

/* Runs trial slices of a verified contestant in a worker of their own, and checks their answers. */
static bool run_trials(const CaseState *state, ContestantState *contestant, GError **error) {
    g_auto(Runner) runner = {0};
    return runner_open(&runner, kernel_worker_spec(state, state->inputs, contestant), error) &&
           find_cost(state, contestant, true, &runner, error) &&
           (always_flushes(state, contestant) || try_replay(state, contestant, &runner, error)) &&
           kernel_check_answers(state, state->inputs, contestant, &runner, error);
}

/* A harness may share something among its states in a way that its variables do not show, such as
 * the C library's random numbers. So a failure in a batch counts only if it comes again with one
 * state at a time. */
static bool calibrate(const CaseState *state, ContestantState *contestant, GError **error) {
    const ContestantState verified = *contestant;
    g_autoptr(GError) cause = NULL;
    const bool ran = run_trials(state, contestant, &cause);
    const bool has_failed = ran ? !contestant_ok(contestant) : failure_status(cause) == EXIT_WRONG;
    if (!has_failed || contestant->contestant->subject->kind != SUBJECT_HARNESSED ||
        batch_size(state, contestant) == 1) {
        if (!ran) {
            g_propagate_error(error, g_steal_pointer(&cause));
        }
        return ran;
    }
    *contestant = verified;
    contestant->traits.shares_state = true;
    return run_trials(state, contestant, error);
}

/* The time from verifying says nothing about the phase `answer`, because it includes the steps that
 * come before the answer. So that phase is calibrated however long it took. */
static bool find_traits(const CaseState *state, ContestantState *contestant, GError **error) {
    if (contestant_ok(contestant) && is_reloaded(contestant) &&
        !try_warm_up(state, contestant, error)) {
        return false;
    }
    Traits *traits = &contestant->traits;
    traits->keeps_state |= traits->is_stuck; /* its threads may have anything on their stacks */
    traits->is_learnable = true;             /* unless the trials show otherwise */
    const bool needs_trials = contestant->verified.figures[FIGURE_CPU_NS] < LONG_SOLVE_NS ||
                              state->bench_case->phase.kind == PHASE_ANSWER;
    return !contestant_ok(contestant) || traits->is_stuck || !needs_trials ||
           calibrate(state, contestant, error);
}

/* ---- Choosing the paces ---- */

/* A flush and a reloading each cost a solve a little, so close rivals must both have them or both
 * go without. A solve that is shorter than a batch would lose far more by being reloaded than a
 * rival could. */
static void share_traits(CaseState *state) {
    for (guint i = 1; i < state->count; i++) {
        ContestantState *later = &state->contestants[i];
        for (ContestantState *earlier = state->contestants; earlier < later; earlier++) {
            if (!contestant_ok(later) || !meter_are_close(later, earlier)) {
                continue;
            }
            Traits *one = &earlier->traits;
            Traits *other = &later->traits;
            one->is_learnable = other->is_learnable = one->is_learnable || other->is_learnable;
            if (is_user_code(earlier) && is_user_code(later) && later->work_ns >= BATCH_NS) {
                one->keeps_state = other->keeps_state = one->keeps_state || other->keeps_state;
            }
        }
    }
}

/* Returns the timed length of the shortest pass that would gain from more inputs, or INFINITY. A
 * pass that is flushed or reloaded starts cold, which matters less the longer it is. In a very
 * short one, the trial could not have told whether it is learnt. */
static double shortest_cold_pass_ns(const CaseState *state) {
    double shortest = INFINITY;
    for (guint i = 0; i < state->count; i++) {
        const ContestantState *one = &state->contestants[i];
        const double pass_ns = one->work_ns * input_count(state);
        if (contestant_ok(one) &&
            (one->traits.is_learnable || is_reloaded(one) || pass_ns < BATCH_NS)) {
            shortest = fmin(shortest, pass_ns);
        }
    }
    return shortest;
}

/* Making more inputs is worth this many seconds for a pass of a microsecond, and less in proportion
 * for a longer one. */
static const double SECONDS_FOR_INPUTS = 1;
static const double MOST_SECONDS_FOR_INPUTS = 0.5;

/* The number of inputs doubles while that is worth its time, and while the slowest contestant's
 * pass still fits in a round. */
static guint inputs_wanted(const CaseState *state) {
    const double fitting =
        state->bench_case->workload->sample_seconds * 1e9 / meter_slowest_cost(state);
    guint count = input_count(state);
    double pass_ns = shortest_cold_pass_ns(state);
    while (pass_ns < predictor_flush_here().nanoseconds &&
           GROWTH * count <= fmin(fitting, MAX_INPUTS) &&
           inputs_seconds_to_make(state->inputs, GROWTH * count) <=
               fmin(SECONDS_FOR_INPUTS * 1000 / pass_ns, MOST_SECONDS_FOR_INPUTS)) {
        count *= GROWTH;
        pass_ns *= GROWTH;
    }
    return count > input_count(state) ? count : 0;
}

/* Timing every layout on every input would make a round of long solves four times as long. Solves
 * that are timed in batches need all inputs, and so does a worker that is ended after each slice.
 */
static bool may_split_inputs(const CaseState *state) {
    for (guint i = 0; i < state->count; i++) {
        const ContestantState *one = &state->contestants[i];
        if (contestant_ok(one) && (one->work_ns < BATCH_NS || one->traits.is_stuck)) {
            return false;
        }
    }
    return input_count(state) > 1 && state->layouts % input_count(state) == 0 &&
           meter_slowest_cost(state) * input_count(state) > predictor_flush_here().nanoseconds;
}

static Slice slice_of(const CaseState *state, const ContestantState *contestant) {
    return plain_slice(state, contestant, contestant->traits.is_learnable);
}

/* Returns the number of turns in a round. A slice consists of whole passes, so the slowest pass
 * sets the length of a turn. Several turns always come in pairs, because every second turn reverses
 * the order of the one before. */
static uint32_t count_turns(const CaseState *state) {
    const Workload *workload = state->bench_case->workload;
    double slowest = workload->slice_seconds * 1e9;
    for (guint i = 0; i < state->count; i++) {
        const ContestantState *one = &state->contestants[i];
        if (contestant_ok(one)) {
            slowest = fmax(slowest, whole_pass_ns(state, one, slice_of(state, one)));
        }
    }
    if (slowest >= SHORT_PASS_NS || workload->slice_seconds >= workload->sample_seconds) {
        return 1;
    }
    return 2 * (uint32_t)fmax(1, round(workload->sample_seconds * 1e9 / slowest / 2));
}

/* After a rival, a contestant's code and data must come back into the caches. That takes about this
 * long, and more for each byte. Code that is loaded anew gets cold whatever came before. */
static const double REFILL_NS = 5000;
static const double REFILL_NS_FOR_A_BYTE = 0.05;
static const double HARMLESS_REFILL = 0.01;

static bool needs_warm_up_pass(const CaseState *state, const ContestantState *contestant,
                               Slice slice) {
    const double refill_ns = (is_reloaded(contestant) ? 0 : REFILL_NS) +
                             REFILL_NS_FOR_A_BYTE * solve_bytes(state, contestant);
    const double timed_ns = contestant->work_ns * (double)solves_in_pass(state, slice);
    return refill_ns > HARMLESS_REFILL * timed_ns && !contestant->traits.is_stuck &&
           whole_pass_ns(state, contestant, slice) < SHORT_PASS_NS;
}

static Pace pace_of(const CaseState *state, const ContestantState *contestant) {
    Slice slice = slice_of(state, contestant);
    const double pass_ns = whole_pass_ns(state, contestant, slice);
    if (!contestant->traits.is_stuck) {
        slice.passes =
            passes_to_fill(state->bench_case->workload->sample_seconds / state->turns, pass_ns);
    }
    if (needs_warm_up_pass(state, contestant, slice)) {
        slice.warm_ups = MIN(slice.passes, passes_to_fill(0.0002, pass_ns));
    }
    return (Pace){slice.passes * solves_in_pass(state, slice), slice};
}

/* Says why a contestant's time is less exact than its rivals'. An earlier note is about its
 * answers. That one stays, since it matters more and --fail-if-slower reads it. */
static void note_traits(const CaseState *state, ContestantState *contestant) {
    const bool is_timed_singly = input_count(state) == 1 || contestant->traits.shares_state;
    if (contestant->note == NULL && contestant->traits.is_stuck) {
        contestant->note = "cannot be unloaded, so each pass starts in a new process";
    } else if (contestant->note == NULL && is_reloaded(contestant) && is_timed_singly &&
               contestant->work_ns < BATCH_NS) {
        contestant->note = "keeps state, so each call is timed alone and reads tens of ns high";
    }
}

bool kernel_pace(CaseState *state, GError **error) {
    state->splits_inputs = false;
    for (guint i = 0; i < state->count; i++) {
        ContestantState *contestant = &state->contestants[i];
        if (contestant->contestant->role == ROLE_CONTROL) {
            meter_copy_to_control(state, contestant);
        } else if (!find_traits(state, contestant, error)) {
            return false;
        }
        if (contestant->cost_ns > state->budget_seconds * 1e9) {
            meter_take_outcome(state, contestant, &(Outcome){OUTCOME_TOO_SLOW, ""});
        }
    }
    share_traits(state);
    const bool is_generated = state->bench_case->workload->files == NULL;
    state->wanted_inputs =
        is_generated && meter_is_lopsided(state, input_count(state)) ? 1 : inputs_wanted(state);
    meter_set_turns(state, 1);
    state->splits_inputs = may_split_inputs(state);
    meter_set_turns(state, count_turns(state));
    for (guint i = 0; i < state->count; i++) {
        state->contestants[i].pace = pace_of(state, &state->contestants[i]);
        note_traits(state, &state->contestants[i]);
    }
    meter_share_paces(state);
    return true;
}
