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
 * A case goes through three steps, which are the three functions of `kernel_meter` at the end of
 * this file.
 *
 * Step 1, `verify`. A worker solves each input once, with the allocation counter loaded. gridlab
 * checks the answers, and a contestant with a wrong one goes no further. The worker also says
 * whether those solves changed any variable of a user's code.
 *
 * Step 2, in kernel_pace.c. Other workers run a few trial slices, from which follows how each
 * contestant's slices are made up.
 *
 * Step 3, `sample`, once for each round. Every contestant gets a fresh worker, and all workers get
 * the same addresses (lab/worker/addresses.h). They take turns in a seeded order, and run_slice
 * asks each for one slice. The worker warms up, has Google Benchmark time a fixed number of passes,
 * and replies with the time of one solve. Before each pass, and outside the timed part, it loads a
 * user's library anew and flushes the predictor if step 2 said so. After the last turn gridlab
 * checks the answers of the timed solves, and ends the workers. round.c then turns the slices into
 * one time for each contestant.
 *
 * A worker that dies or misses its deadline gives its contestant an outcome, such as a crash, and
 * the others race on. */
#include "bench/lab/measure/kernel_meter.h"

#include <math.h>

#include "bench/core/process/cpu.h"
#include "bench/lab/measure/round.h"

/* ---- Step 1: verifying the answers ---- */

/* A worker is ended if one request takes this many times as long as the budget allows. */
static const double SPARE_BUDGETS = 3;

RunnerSpec kernel_worker_spec(const CaseState *state, const Inputs *inputs,
                              const ContestantState *contestant) {
    const Case *bench_case = state->bench_case;
    const double slice_seconds = bench_case->budget_seconds * (inputs->paths->len + 1) +
                                 4 * bench_case->workload->sample_seconds;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `sample` gives each player a contestant
    return (RunnerSpec){.subject = contestant->contestant->subject,
                        .paths = inputs->paths,
                        .limits.seconds = 1 + SPARE_BUDGETS * slice_seconds,
                        .phase = bench_case->phase,
                        .load_seconds = inputs->load_seconds,
                        .warm_up = contestant->traits.warm_up};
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

bool kernel_check_answers(const CaseState *state, Inputs *inputs, ContestantState *contestant,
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
    contestant->traits = (Traits){0};
    RunnerSpec spec = kernel_worker_spec(state, inputs, contestant);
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
    contestant->cost_ns = contestant->work_ns = fmax(runner.cost_ns, 1);
    contestant->traits.keeps_state = runner_reply(&runner)->keeps_state != 0;
    contestant->traits.shares_state = runner_reply(&runner)->shares_state != 0;
    contestant->has_threads = spec.subject->threads > 1 || runner.has_threads;
    contestant->verified.figures[FIGURE_PEAK_BYTES] =
        counted.figures[FIGURE_PEAK_HEAP_BYTES] + counted.figures[FIGURE_PEAK_STACK_BYTES];
    contestant->verified.figures[FIGURE_SKIPPED_STEPS] = counted.figures[FIGURE_SKIPPED_STEPS];
    contestant->verified.figures[FIGURE_CPU_NS] = counted.figures[FIGURE_CPU_NS];
    if (!kernel_check_answers(state, inputs, contestant, &runner, error)) {
        return false;
    }
    /* The reply to a slice without passes tells whether the library can be unloaded. */
    if (!runner_time(&runner, (Slice){0}, error)) {
        return false;
    }
    contestant->traits.is_stuck = runner_reply(&runner)->stuck != 0;
    return true;
}

/* ---- Step 3: sampling a round ---- */

/* A slice with more than one page fault in each FAULT_FREE_NS was still getting memory from the
 * system. A worker's first MOST_SETTLING_SLICES such slices count as warm-up, and are run again.
 * After those, the faults are taken to be part of the contestant's work. */
static const double FAULT_FREE_NS = 250e3;
enum { MOST_SETTLING_SLICES = 3 };

/* A member of a round, and its worker. */
typedef struct {
    ContestantState *contestant;
    Runner runner;
    uint32_t settling_slices;
} Player;

/* Returns the slice that the player is asked for in that turn. */
static Slice slice_for(const Round *round, uint32_t turn, const Player *player) {
    const CaseState *state = round->state;
    Slice slice = player->contestant->pace.slice;
    slice.layout = round_layout(round, turn);
    if (state->splits_inputs) {
        slice.only_input = 1 + round_part(round, turn) * state->inputs->paths->len / state->layouts;
    }
    return slice;
}

/* Starts the workers of these players at the round's addresses. A start takes longer than a short
 * round's slices, so they start side by side on all CPUs, and are only then pinned. */
static bool start_workers(const Round *round, Player *players, guint count, GError **error) {
    const CaseState *state = round->state;
    bool going = true;
    cpu_unpin();
    for (Player *player = players; going && player < players + count; player++) {
        RunnerSpec spec = kernel_worker_spec(state, state->inputs, player->contestant);
        spec.addresses = round_addresses(round);
        going = runner_start(&player->runner, spec, error);
    }
    for (Player *player = players; going && player < players + count; player++) {
        going = runner_await(&player->runner, error);
    }
    cpu_pin(0, round->cpu);
    for (Player *player = players; going && player < players + count; player++) {
        if (outcome_ok(&player->runner.outcome)) {
            cpu_pin(player->runner.child->program, round->cpu);
        }
    }
    return going;
}

static bool end_worker(const Round *round, Player *player, GError **error) {
    const bool checked = kernel_check_answers(round->state, round->state->inputs,
                                              player->contestant, &player->runner, error);
    runner_clear(&player->runner);
    return checked;
}

static bool is_settling(const Player *player) {
    const double *figures = player->runner.sample.figures;
    return !player->contestant->traits.is_stuck && outcome_ok(&player->runner.outcome) &&
           player->settling_slices < MOST_SETTLING_SLICES &&
           figures[FIGURE_PAGE_FAULTS] * FAULT_FREE_NS > figures[FIGURE_WALL_NS];
}

/* Has the player's worker time one slice, and stores the figures in the round. A library that
 * cannot be unloaded gets a new worker for each. */
static bool run_slice(const Round *round, uint32_t turn, guint member, Player *player,
                      GError **error) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `sample` gives each player a contestant
    const bool needs_new_worker = player->contestant->traits.is_stuck && turn > 0;
    if (needs_new_worker && contestant_ok(player->contestant) &&
        (!end_worker(round, player, error) || !start_workers(round, player, 1, error))) {
        return false;
    }
    const Slice slice = slice_for(round, turn, player);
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
        going = start_workers(round, player, 1, error) &&
                run_slice(round, 0, order[i], player, error) && end_worker(round, player, error);
    }
    return going;
}

/* Plays a round of several turns. All workers stay alive from the first turn to the last. */
static bool play_in_turns(const Round *round, Player *players, uint32_t *order, GError **error) {
    bool going = start_workers(round, players, round->count, error);
    for (uint32_t turn = 0; going && turn < round->turns; turn++) {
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
    // NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not see automatic cleanup
    const bool sampled = round->turns == 1 ? play_one_by_one(round, players, order, error)
                                           : play_in_turns(round, players, order, error);
    for (guint member = 0; member < round->count; member++) {
        runner_clear(&players[member].runner);
    }
    return sampled;
    // NOLINTEND(clang-analyzer-unix.Malloc)
}

const Meter kernel_meter = {NULL, verify, kernel_pace, sample};
