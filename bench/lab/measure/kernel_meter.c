/* The kernel timer, which times a solve without the start of a process or the reading of its input.
 *
 * Theory of operation
 *
 * Three kinds of process take part. gridlab itself decides what is timed and when, and runs none of
 * a contestant's code. For each contestant it starts a guard (core/libexec/guard.c), which enforces
 * the limits and ends everything below it if gridlab goes away. The guard starts the worker,
 * `gridlab-gbench --serve`, in the sandbox if the code is a user's. The worker has the built-in
 * variants linked in, and loads a solver, or a variant with its harness, as a shared library.
 *
 * gridlab writes each request as one line to a socket, which is the worker's standard input. The
 * worker writes its reply as one line to a pipe, its standard output (core/subject/protocol.h). It
 * moves both to other descriptors before it loads a user's code, so that the code's own reading and
 * printing cannot reach them. A second pipe collects its standard error. Inputs go by their paths,
 * and a harness's outputs come back as files in a folder. gridlab waits for each reply before it
 * sends any worker another request, so only one worker runs at a time, while the others sleep.
 *
 * A case goes through three steps, which are the functions of `kernel_meter` below.
 *
 * 1. To verify a contestant, a worker solves each input once, untimed and with the allocation
 *    counter loaded. A contestant with a wrong answer goes no further.
 * 2. To set the pace, another worker is calibrated (kernel_pace.c). That gives the number of solves
 *    in a slice and of turns in a round, and whether the branch predictor must be flushed.
 * 3. To sample a round, each contestant gets a fresh worker, and all get the same addresses. The
 *    workers take turns in a seeded order, one slice each. In a slice the worker warms up, and then
 *    has Google Benchmark time a fixed number of passes over the inputs (lab/worker/slice.c).
 * Before each pass, outside the timed part, it loads a user's library anew and flushes the
 * predictor. After the last turn gridlab checks the answers of the timed solves, and ends the
 * workers.
 *
 * A library that cannot be unloaded could remember its answers, so it gets a fresh worker for each
 * pass. A worker that dies or misses its deadline gives its contestant an outcome, such as a crash,
 * and the others race on. */
#include <math.h>

#include "bench/core/subject/runner.h"
#include "bench/lab/analyze/statistics.h"
#include "bench/lab/measure/round.h"

/* ---- Step 1: verifying the answers ---- */

static const double SPARE_BUDGETS = 3;

static RunnerSpec worker_spec(const CaseState *state, const Inputs *inputs,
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
    spec.limits.seconds = 1 + state->bench_case->budget_seconds * inputs->paths->len;
    spec.counts_usage = true;
    if (spec.subject->kind == SUBJECT_HARNESSED) {
        /* Its worker also holds the output, which a program would have passed on. */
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
    /* A solver that cannot be unloaded says so in any slice. An empty one takes no time. */
    if (!runner_time(&runner, (Slice){0}, error)) {
        return false;
    }
    contestant->remembers = runner.remembers;
    return true;
}

/* ---- Step 2: setting the pace ---- */

enum { CALIBRATIONS = 4, REPLAY_READINGS = 5, REPLAYS = 3, GROWTH = 2 };

/* A solve that takes over this needs no calibration. */
static const double LONG_SOLVE_NS = 300e6;

/* Refilling the caches costs a few milliseconds at most, which a longer pass hardly notices. */
static const double SHORT_PASS_NS = 20e6;

/* About what it takes to load a solver anew. */
static const double LOADING_NS = 150e3;

/* A replay that saves less than this is not worth a slower run. */
static const double HARMLESS_GAIN = 1.02;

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
static bool always_flushes(const CaseState *state, const ContestantState *contestant) {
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

static uint64_t branches_to_flush(const CaseState *state, const ContestantState *contestant) {
    const bool flushes =
        state->can_be_learnt || contestant->remembers || always_flushes(state, contestant);
    return flushes ? predictor_flush_here().branches : 0;
}

/* With what comes before it. */
static double whole_pass_ns(const CaseState *state, const ContestantState *contestant) {
    return pass_ns(state, contestant) + (is_loaded_anew(contestant) ? LOADING_NS : 0) +
           (branches_to_flush(state, contestant) > 0 ? predictor_flush_here().nanoseconds : 0);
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
            /* A note on its answers matters more, and a gate reads it. */
            if (contestant->note == NULL) {
                contestant->note = "cannot be unloaded, so each pass starts cold, in a new process";
            }
        }
    }
}

/* The phase `answer` was verified with its steps, and so its cost is not known yet. */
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
        if (contestant->cost_ns > state->bench_case->budget_seconds * 1e9) {
            meter_take_outcome(state, contestant, &(Outcome){OUTCOME_TOO_SLOW, ""});
        }
    }
    choose_paces(state);
    return true;
}

/* ---- Step 3: sampling a round ---- */

/* A slice with more than a page fault in this time was still taking memory from the system. A
 * worker's first few such slices count as its warm-up. After those, the faults are its own doing.
 */
static const double FAULT_FREE_NS = 1e6;
enum { MOST_SETTLING_SLICES = 3 };

/* A member of a round at work. */
typedef struct {
    ContestantState *contestant;
    Runner runner;
    uint32_t settling_slices;
} Player;

static bool start_worker(const Round *round, Player *player, GError **error) {
    const CaseState *state = round->state;
    RunnerSpec spec = worker_spec(state, state->inputs, player->contestant);
    spec.addresses = round_addresses(round);
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `sample` gives each player a contestant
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

/* With one turn, only one large state need be in memory at a time. */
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
