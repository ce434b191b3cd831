/* The kernel timer, which times a solve without the start of a process or the reading of its input.
 *
 * Theory of operation
 *
 * meter.h explains the words solve, pass, slice, turn and round. This file decides what is timed
 * and when. The clock itself is read in another process, by slice_time in lab/worker/slice.c.
 *
 * Three kinds of process take part. gridlab, in which this file runs, executes none of a
 * contestant's code. For each contestant it starts a guard (core/libexec/guard.c), which enforces
 * the limits and ends everything below it if gridlab goes away. The guard starts the worker,
 * `gridlab-gbench --serve` (lab/worker/), and puts it in the sandbox if the code is a user's. The
 * worker has the built-in variants linked in. It loads user code as a shared library: either a
 * solver, or a variant together with its harness.
 *
 * gridlab talks to a worker through a Runner (core/subject/runner.h). It writes each request as one
 * line to a socket, which is the worker's standard input. The worker writes its reply as one line
 * to a pipe, its standard output. core/subject/protocol.h defines those lines. The worker moves
 * both streams to other descriptors before it loads user code, so that the reading and printing of
 * that code cannot reach them. A second pipe collects its standard error. Inputs are passed as
 * paths, and a harness's outputs come back as files in a folder. gridlab waits for each reply
 * before it sends another request to any worker, so only one worker runs at a time.
 *
 * A case goes through three steps. They are the three parts of this file, and the three functions
 * of `kernel_meter` at its end.
 *
 * Step 1, `verify`. A worker solves each input once, with the allocation counter loaded. gridlab
 * checks the answers, and a contestant with a wrong one goes no further.
 *
 * Step 2, `pace`. Another worker runs a few trial slices, to find what a solve costs and whether
 * replaying the inputs makes it faster. From that follow the number of passes in a slice, the
 * number of turns in a round, and whether the branch predictor is flushed before each pass.
 *
 * Step 3, `sample`, once for each round. Every contestant gets a fresh worker, and all workers get
 * the same addresses (lab/worker/addresses.h). They take turns in a seeded order, and run_slice
 * asks each for one slice. The worker warms up, has Google Benchmark time a fixed number of passes,
 * and replies with the time of one solve. Before each pass, and outside the timed part, it loads a
 * user's library anew and flushes the predictor if step 2 said so. After the last turn gridlab
 * checks the answers of the timed solves, and ends the workers. round.c then turns the slices into
 * one time for each contestant.
 *
 * A library that cannot be unloaded could remember its answers, so it gets a fresh worker for each
 * pass. A worker that dies or misses its deadline gives its contestant an outcome, such as a crash,
 * and the others race on. */
#include <math.h>

#include "bench/core/subject/runner.h"
#include "bench/lab/analyze/statistics.h"
#include "bench/lab/measure/round.h"

/* ---- Step 1: verifying the answers ---- */

/* A worker is ended if one request takes this many times as long as the budget allows. */
static const double SPARE_BUDGETS = 3;

/* Describes a worker for that contestant on those inputs. */
static RunnerSpec worker_spec(const CaseState *state, const Inputs *inputs,
                              const ContestantState *contestant) {
    const Case *bench_case = state->bench_case;
    const double slice_seconds = bench_case->budget_seconds * (inputs->paths->len + 1) +
                                 4 * bench_case->workload->sample_seconds;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `sample` gives each player a contestant
    return (RunnerSpec){.subject = contestant->contestant->subject,
                        .paths = inputs->paths,
                        .limits.seconds = 1 + SPARE_BUDGETS * slice_seconds,
                        .phase = bench_case->phase,
                        .load_seconds = inputs->load_seconds};
}

/* Judges each later answer that differed from the worker's first answer to the same input. A
 * built-in problem has one right answer, so there any change is wrong. Behind a harness, a checker
 * may accept several. */
static bool check_changes(Inputs *inputs, ContestantState *contestant, Runner *runner,
                          GError **error) {
    while (contestant_ok(contestant) && runner->changed_input != 0) {
        if (!meter_check_answer(inputs, runner->changed_input - 1, contestant, runner->changed_to,
                                error)) {
            return false;
        }
        const Subject *subject = runner->spec.subject;
        if (contestant_ok(contestant) && subject->kind != SUBJECT_HARNESSED &&
            !subject->solves_nothing) {
            contestant->outcome = outcome_new(OUTCOME_WRONG, "gave another answer, for input %u",
                                              runner->changed_input);
        }
        if (!runner_next_change(runner, error)) {
            return false;
        }
    }
    return true;
}

/* Judges every output that the contestant's worker has given so far. */
static bool check_answers(const CaseState *state, Inputs *inputs, ContestantState *contestant,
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

static bool verify(const CaseState *state, Inputs *inputs, ContestantState *contestant,
                   GError **error) {
    RunnerSpec spec = worker_spec(state, inputs, contestant);
    spec.limits.seconds = 1 + state->budget_seconds * inputs->paths->len;
    spec.counts_usage = true;
    if (spec.subject->kind == SUBJECT_HARNESSED) {
        /* The worker holds the whole output in memory, where a program would have written it out.
         * So it gets that much more memory than a program. */
        const ChildLimits as_program = subject_limits(spec.subject);
        spec.limits.memory_bytes = as_program.memory_bytes + as_program.output_bytes;
    }
    g_auto(Runner) runner = {0};
    if (!runner_open(&runner, spec, error) || !runner_solve(&runner, error)) {
        return false;
    }
    const Sample counted = runner.sample;
    contestant->cost_ns = fmax(runner.cost_ns, 1);
    contestant->has_threads = spec.subject->threads > 1 || runner.has_threads;
    contestant->verified.figures[FIGURE_PEAK_BYTES] =
        counted.figures[FIGURE_PEAK_HEAP_BYTES] + counted.figures[FIGURE_PEAK_STACK_BYTES];
    contestant->verified.figures[FIGURE_SKIPPED_STEPS] = counted.figures[FIGURE_SKIPPED_STEPS];
    contestant->verified.figures[FIGURE_CPU_NS] = counted.figures[FIGURE_CPU_NS];
    if (!check_answers(state, inputs, contestant, &runner, error)) {
        return false;
    }
    /* The reply to a slice without passes tells whether the library can be unloaded. */
    if (!runner_time(&runner, (Slice){0}, error)) {
        return false;
    }
    contestant->remembers = runner.remembers;
    return true;
}

/* ---- Step 2: setting the pace ---- */

enum { CALIBRATIONS = 4, REPLAY_READINGS = 5, REPLAYS = 3, GROWTH = 2 };

/* A solve that takes longer than this was timed well enough when it was verified. */
static const double LONG_SOLVE_NS = 300e6;

/* Refilling the caches after a rival costs a few milliseconds at most. A pass that takes longer
 * than this hardly notices, so it gets no warm-up, and its round has only one turn. */
static const double SHORT_PASS_NS = 20e6;

/* Loading a user's library anew takes about this long. */
static const double LOADING_NS = 150e3;

/* Flushing the predictor makes a race slower. It is left out if replaying the inputs speeds a pass
 * up by less than this factor. */
static const double HARMLESS_GAIN = 1.02;

static double pass_ns(const CaseState *state, const ContestantState *contestant) {
    return contestant->cost_ns * state->inputs->paths->len;
}

static bool is_loaded_anew(const ContestantState *contestant) {
    return subject_libraries(contestant->contestant->subject) != NULL;
}

/* Returns how many passes of that length take about `seconds`, and at least 1. */
static uint64_t passes_to_fill(double seconds, double pass_ns) {
    return (uint64_t)fmin(fmax(round(seconds * 1e9 / pass_ns), 1), 1e6);
}

/* If a pass takes at least as long as a predictor flush, it is always flushed. That costs less than
 * finding out whether the flush is needed. */
static bool always_flushes(const CaseState *state, const ContestantState *contestant) {
    return pass_ns(state, contestant) >= predictor_flush_here().nanoseconds;
}

/* Lowers the contestant's `cost_ns` to the least of several trial slices. The least is the best
 * estimate, because a disturbance can only add time. */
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

/* Finds out whether the branch predictor learns the inputs by heart. It times a pass that follows a
 * predictor flush, then a pass that follows several replays with no flush, and takes the median
 * ratio of several such pairs. The cost that find_cost measured was that of replays, so it is
 * raised by this ratio if the passes will be flushed.
 *
 * The worker reads the work clock for a slice with a flush, and may leave a slice without one to
 * Google Benchmark's clock. The two times must come from the same clock. So the replayed slice asks
 * for a flush of one branch, which selects the work clock and is too small to run any branch. */
static bool try_replay(CaseState *state, ContestantState *contestant, Runner *runner,
                       GError **error) {
    const Slice as_new = {
        .warm_ups = 2, .passes = 1, .flush_branches = predictor_flush_here().branches};
    const Slice replayed = {.warm_ups = REPLAYS, .passes = 1, .flush_branches = 1};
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

/* Runs trial slices of a verified contestant in a worker of their own, and checks their answers. */
static bool calibrate(CaseState *state, ContestantState *contestant, GError **error) {
    g_auto(Runner) runner = {0};
    if (!runner_open(&runner, worker_spec(state, state->inputs, contestant), error) ||
        !find_cost(state, contestant, &runner, error)) {
        return false;
    }
    if (!always_flushes(state, contestant) && !try_replay(state, contestant, &runner, error)) {
        return false;
    }
    return check_answers(state, state->inputs, contestant, &runner, error);
}

/* Returns the number of inputs that a flushed pass should have. A predictor flush also removes what
 * the processor knew of the code's own loops, which costs the next solve about a microsecond. In a
 * pass of many inputs that cost is negligible. So the number doubles until the quickest
 * contestant's pass is as long as a flush, or until the slowest one's pass would no longer fit in a
 * round. */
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

static uint64_t branches_to_flush(const CaseState *state, const ContestantState *contestant) {
    const bool flushes =
        state->can_be_learnt || contestant->remembers || always_flushes(state, contestant);
    return flushes ? predictor_flush_here().branches : 0;
}

/* Returns the time of a pass together with the loading and the flush that come before it. */
static double whole_pass_ns(const CaseState *state, const ContestantState *contestant) {
    return pass_ns(state, contestant) + (is_loaded_anew(contestant) ? LOADING_NS : 0) +
           (branches_to_flush(state, contestant) > 0 ? predictor_flush_here().nanoseconds : 0);
}

/* Returns the number of turns in a round. A slice consists of whole passes, so the slowest pass
 * sets the length of a turn. Several turns always come in pairs, because every second turn reverses
 * the order of the one before. */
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

/* Sets the case's turns and each contestant's pace, once all contestants are calibrated. */
static void choose_paces(CaseState *state) {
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
                   .flush_branches = branches_to_flush(state, contestant)};
    }
    meter_share_paces(state);
    for (guint i = 0; i < state->count; i++) {
        ContestantState *contestant = &state->contestants[i];
        if (contestant->remembers) {
            contestant->pace =
                (Pace){state->inputs->paths->len, 0, predictor_flush_here().branches};
            /* An earlier note is about the contestant's answers. That one stays, since it matters
             * more and --fail-if-slower reads it. */
            if (contestant->note == NULL) {
                contestant->note = "cannot be unloaded, so each pass starts cold, in a new process";
            }
        }
    }
}

/* The time from verifying says nothing about the phase `answer`, because it includes the steps that
 * come before the answer. So that phase is calibrated however long it took. */
static bool needs_calibration(const CaseState *state, const ContestantState *contestant) {
    return contestant_ok(contestant) && contestant->contestant->role != ROLE_CONTROL &&
           !contestant->remembers &&
           (contestant->verified.figures[FIGURE_CPU_NS] < LONG_SOLVE_NS ||
            state->bench_case->phase.kind == PHASE_ANSWER);
}

static bool pace(CaseState *state, GError **error) {
    for (guint i = 0; i < state->count; i++) {
        ContestantState *contestant = &state->contestants[i];
        if (needs_calibration(state, contestant) && !calibrate(state, contestant, error)) {
            return false;
        }
        if (contestant->contestant->role == ROLE_CONTROL) {
            meter_copy_to_control(state, contestant);
        }
        if (contestant->cost_ns > state->budget_seconds * 1e9) {
            meter_take_outcome(state, contestant, &(Outcome){OUTCOME_TOO_SLOW, ""});
        }
    }
    choose_paces(state);
    return true;
}

/* ---- Step 3: sampling a round ---- */

/* A slice with more than one page fault in each FAULT_FREE_NS was still getting memory from the
 * system. A worker's first MOST_SETTLING_SLICES such slices count as warm-up, and are run again.
 * After those, the faults are taken to be part of the contestant's work. */
static const double FAULT_FREE_NS = 1e6;
enum { MOST_SETTLING_SLICES = 3 };

/* A member of a round, and its worker. */
typedef struct {
    ContestantState *contestant;
    Runner runner;
    uint32_t settling_slices;
} Player;

/* Starts the player's worker at the round's addresses, and warms it up. */
static bool start_worker(const Round *round, Player *player, GError **error) {
    const CaseState *state = round->state;
    RunnerSpec spec = worker_spec(state, state->inputs, player->contestant);
    spec.addresses = round_addresses(round);
    const Pace pace = player->contestant->pace;
    const Slice warm_up = {.warm_ups = pace.warm_ups, .flush_branches = pace.flush_branches};
    return runner_open(&player->runner, spec, error) &&
           runner_time(&player->runner, warm_up, error);
}

static bool end_worker(const Round *round, Player *player, GError **error) {
    const bool checked = check_answers(round->state, round->state->inputs, player->contestant,
                                       &player->runner, error);
    runner_clear(&player->runner);
    return checked;
}

static bool is_settling(const Player *player) {
    const double *figures = player->runner.sample.figures;
    return !player->contestant->remembers && outcome_ok(&player->runner.outcome) &&
           player->settling_slices < MOST_SETTLING_SLICES &&
           figures[FIGURE_PAGE_FAULTS] * FAULT_FREE_NS > figures[FIGURE_WALL_NS];
}

/* Has the player's worker time one slice, and stores the figures in the round. */
static bool run_slice(const Round *round, uint32_t turn, guint member, Player *player,
                      GError **error) {
    if (player->contestant->remembers && turn > 0 && contestant_ok(player->contestant)) {
        if (!end_worker(round, player, error) || !start_worker(round, player, error)) {
            return false;
        }
    }
    const Pace pace = player->contestant->pace;
    const Slice slice = {.warm_ups = pace.warm_ups,
                         .passes = pace.solves / round->state->inputs->paths->len,
                         .flush_branches = pace.flush_branches,
                         .layout = round_layout(round, turn)};
    for (;; player->settling_slices++) {
        if (!runner_time(&player->runner, slice, error)) {
            return false;
        }
        if (!is_settling(player)) {
            *round_slice(round, turn, member) = player->runner.sample;
            return true;
        }
    }
}

/* Plays a round that has a single turn. Each worker ends before the next starts, so that only one
 * of them holds a large input in memory at a time. */
static bool play_one_by_one(const Round *round, Player *players, uint32_t *order, GError **error) {
    bool going = true;
    round_order(round, 0, order);
    for (guint i = 0; going && i < round->count; i++) {
        Player *player = &players[order[i]];
        going = start_worker(round, player, error) &&
                run_slice(round, 0, order[i], player, error) && end_worker(round, player, error);
    }
    return going;
}

/* Plays a round of several turns. All workers stay alive from the first turn to the last. */
static bool play_in_turns(const Round *round, Player *players, uint32_t *order, GError **error) {
    bool going = true;
    round_order(round, 0, order);
    for (guint i = 0; going && i < round->count; i++) {
        going = start_worker(round, &players[order[i]], error);
    }
    for (uint32_t turn = 0; going && turn < round->state->turns; turn++) {
        round_order(round, turn, order);
        for (guint i = 0; going && i < round->count; i++) {
            going = run_slice(round, turn, order[i], &players[order[i]], error);
        }
    }
    for (guint member = 0; going && member < round->count; member++) {
        going = end_worker(round, &players[member], error);
    }
    return going;
}

static bool sample(Round *round, GError **error) {
    g_autofree Player *players = g_new0(Player, round->count);
    g_autofree uint32_t *order = g_new(uint32_t, round->count);
    for (guint member = 0; member < round->count; member++) {
        players[member].contestant = round->members[member];
    }
    const bool sampled = round->state->turns == 1 ? play_one_by_one(round, players, order, error)
                                                  : play_in_turns(round, players, order, error);
    for (guint member = 0; member < round->count; member++) {
        runner_clear(&players[member].runner);
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
    return sampled;
}

const Meter kernel_meter = {NULL, verify, pace, sample};
