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

#include "bench/lab/measure/kernel_answers.h"
#include "bench/lab/measure/kernel_pace.h"
#include "bench/lab/measure/round.h"

/* A solve that takes over this needs no calibration. */
static const double LONG_SOLVE_NS = 300e6;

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

static bool verify(const CaseState *state, Inputs *inputs, ContestantState *contestant,
                   GError **error) {
    RunnerSpec spec = kernel_spec(state, inputs, contestant);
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
    if (!kernel_check_answers(state, inputs, contestant, &runner, error)) {
        return false;
    }
    /* A solver that cannot be unloaded says so in any slice. An empty one takes no time. */
    if (!runner_time(&runner, (Slice){0}, error)) {
        return false;
    }
    contestant->remembers = runner.remembers;
    return true;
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
        if (needs_calibration(state, contestant) && !kernel_calibrate(state, contestant, error)) {
            return false;
        }
        if (contestant->contestant->role == ROLE_CONTROL) {
            meter_copy_to_control(state, contestant);
        }
        if (contestant->cost_ns > state->bench_case->budget_seconds * 1e9) {
            meter_take_outcome(state, contestant, &(Outcome){OUTCOME_TOO_SLOW, ""});
        }
    }
    kernel_pace(state);
    return true;
}

static bool start_worker(const Round *round, Player *player, GError **error) {
    const CaseState *state = round->state;
    RunnerSpec spec = kernel_spec(state, state->inputs, player->contestant);
    spec.addresses = round_addresses(round);
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `sample` gives each player a contestant
    const Pace pace = player->contestant->pace;
    const Slice warm_up = {.warm_ups = pace.warm_ups, .forget = pace.forget};
    return runner_open(&player->runner, spec, error) &&
           runner_time(&player->runner, warm_up, error);
}

static bool end_worker(const Round *round, Player *player, GError **error) {
    const bool checked = kernel_check_answers(round->state, round->state->inputs,
                                              player->contestant, &player->runner, error);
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
                         .forget = pace.forget,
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
