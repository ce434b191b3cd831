/* The kernel timer: Google Benchmark, in a fresh worker for each contestant and round. The answers
 * of every round are checked. */
#include <math.h>

#include "bench/measure/round.h"
#include "bench/subject/worker.h"

enum { CALIBRATIONS = 4 };

static const double SPARE_BUDGETS = 3;

/* Refilling the caches costs a few milliseconds at most. A solve that takes over LONG_SOLVE_NS
 * hardly notices, and needs neither a warm-up nor a calibration. */
static const double SHORT_PASS_NS = 20e6;
static const double LONG_SOLVE_NS = 150e6;

/* A cold start must weigh alike, so one build without the protocol puts everyone on its way. */
static bool needs_one_shots(const CaseState *state) {
    bool needed = false;
    for (guint i = 0; i < state->count; i++) {
        needed |= !build_serves(state->contestants[i].contestant->subject->build);
    }
    return needed;
}

static WorkerSpec spec_for(const CaseState *state, const Inputs *inputs,
                           const ContestantState *contestant) {
    return (WorkerSpec){.subject = contestant->contestant->subject,
                        .phase = state->bench_case->phase,
                        .paths = inputs->paths,
                        .load_seconds = inputs->load_seconds,
                        .one_shot = needs_one_shots(state)};
}

static double patience(const CaseState *state) {
    const Case *bench_case = state->bench_case;
    return 1 + SPARE_BUDGETS * (bench_case->budget_seconds * (state->inputs->paths->len + 1) +
                                4 * bench_case->workload->sample_seconds);
}

static bool check_answers(const CaseState *state, Inputs *inputs, ContestantState *contestant,
                          Worker *worker, GError **error) {
    if (!worker_answers(worker, patience(state), error)) {
        return false;
    }
    meter_take_outcome(state, contestant, &worker->outcome);
    const Message *reply = &worker->reply;
    for (guint i = 0; i < inputs->paths->len; i++) {
        const gridlab_answer given =
            i < reply->answer_count ? reply->answers[i] : (gridlab_answer){0};
        if (!meter_check_answer(inputs, i, contestant, &given, NULL, error)) {
            return false;
        }
    }
    if (!contestant_ok(contestant) || reply->changed_input == 0) {
        return true;
    }
    const bool checked = meter_check_answer(inputs, (guint)reply->changed_input - 1, contestant,
                                            &reply->changed_to, NULL, error);
    if (!contestant_ok(contestant)) {
        contestant->outcome = outcome_new(
            OUTCOME_WRONG, "was right at first, so it may keep state between calls; then it %s",
            contestant->outcome.detail);
    }
    return checked;
}

static uint64_t iterations_to_fill(double seconds, double cost_ns, uint64_t inputs) {
    const double passes = round(seconds * 1e9 / (cost_ns * (double)inputs));
    return inputs * (uint64_t)fmin(fmax(passes, 1), 1e6);
}

/* A disturbance only ever adds time, so the least of several readings counts. */
static bool calibrate(const CaseState *state, ContestantState *contestant, GError **error) {
    const uint64_t inputs = state->inputs->paths->len;
    const double seconds = state->bench_case->workload->slice_seconds;
    g_auto(Worker) worker = {0};
    bool asked = worker_open(&worker, spec_for(state, state->inputs, contestant), error);
    for (uint32_t i = 0; i < CALIBRATIONS && asked && outcome_ok(&worker.outcome); i++) {
        const uint64_t iterations =
            iterations_to_fill(fmin(seconds, 0.01), contestant->cost_ns, inputs);
        asked = worker_time(&worker, (Slice){.iterations = iterations}, patience(state), error);
        contestant->cost_ns = fmin(contestant->cost_ns, fmax(worker.reply.cost_ns, 1));
        /* CPU time does not grow while a process is held up, so this one really is slow. */
        if (worker.reply.sample.figures[FIGURE_CPU_NS] * (double)inputs > SHORT_PASS_NS) {
            break;
        }
    }
    meter_take_outcome(state, contestant, &worker.outcome);
    return asked;
}

static bool verify(const CaseState *state, Inputs *inputs, ContestantState *contestant,
                   GError **error) {
    const double budget = state->bench_case->budget_seconds;
    WorkerSpec spec = spec_for(state, inputs, contestant);
    spec.one_shot = !build_serves(spec.subject->build);
    spec.counts_usage = true;
    g_auto(Worker) worker = {0};
    if (!worker_open(&worker, spec, error) ||
        !worker_count(&worker, 1 + budget * inputs->paths->len, error)) {
        return false;
    }
    const Sample counted = worker.reply.sample;
    contestant->cost_ns = fmax(worker.reply.cost_ns, 1);
    contestant->has_threads = spec.subject->threads > 1;
    contestant->verified.figures[FIGURE_PEAK_BYTES] =
        counted.figures[FIGURE_PEAK_HEAP_BYTES] + counted.figures[FIGURE_PEAK_STACK_BYTES];
    contestant->verified.figures[FIGURE_SKIPPED_STEPS] = counted.figures[FIGURE_SKIPPED_STEPS];
    if (!check_answers(state, inputs, contestant, &worker, error)) {
        return false;
    }
    worker_clear(&worker);
    const bool long_solve = counted.figures[FIGURE_CPU_NS] > 2 * LONG_SOLVE_NS &&
                            spec.phase.kind != PHASE_ANSWER; /* which was timed with its steps */
    if (contestant_ok(contestant) && inputs == state->inputs && !long_solve &&
        !calibrate(state, contestant, error)) {
        return false;
    }
    if (inputs == state->inputs && contestant->cost_ns > budget * 1e9) {
        meter_take_outcome(state, contestant, &(Outcome){OUTCOME_TOO_SLOW, ""});
    }
    return true;
}

/* A slice is whole passes through the inputs, so the slowest pass sets the length of a turn. */
static void pace(CaseState *state) {
    const Workload *workload = state->bench_case->workload;
    const uint64_t inputs = state->inputs->paths->len;
    const double slowest_pass = meter_slowest_cost(state) * (double)inputs;
    const double fitting =
        workload->sample_seconds / fmax(workload->slice_seconds, slowest_pass / 1e9);
    const double pairs = needs_one_shots(state) ? 1 : fmax(1, round(fitting / 2));
    const bool sliced =
        slowest_pass < SHORT_PASS_NS && workload->slice_seconds < workload->sample_seconds;
    meter_set_turns(state, sliced ? 2 * (uint32_t)pairs : 1);
    for (guint i = 0; i < state->count; i++) {
        ContestantState *contestant = &state->contestants[i];
        const double cost = contestant->cost_ns;
        const uint64_t iterations =
            iterations_to_fill(workload->sample_seconds / state->turns, cost, inputs);
        const uint64_t warm_ups = cost * (double)inputs < SHORT_PASS_NS
                                      ? MIN(iterations, iterations_to_fill(0.001, cost, inputs))
                                      : cost < LONG_SOLVE_NS;
        contestant->pace = (Pace){iterations, warm_ups};
    }
    meter_share_paces(state);
}

/* A fresh process also warms up once more: its first solves take memory from the system. */
static bool start_worker(const Round *round, guint member, Worker *worker, GError **error) {
    const CaseState *state = round->state;
    const ContestantState *contestant = round->members[member];
    return worker_open(worker, spec_for(state, state->inputs, contestant), error) &&
           worker_time(worker, (Slice){.warm_ups = contestant->pace.warm_ups}, patience(state),
                       error);
}

static bool run_slice(const Round *round, uint32_t turn, guint member, Worker *worker,
                      GError **error) {
    const Pace own = round->members[member]->pace;
    const bool asked =
        worker_time(worker, (Slice){own.iterations, own.warm_ups, round_layout(round, turn), 0},
                    patience(round->state), error);
    *round_slice(round, turn, member) = worker->reply.sample;
    return asked;
}

static bool end_worker(const Round *round, guint member, Worker *worker, GError **error) {
    const bool checked =
        check_answers(round->state, round->state->inputs, round->members[member], worker, error);
    worker_clear(worker);
    return checked;
}

static bool run_turns(const Round *round, Worker *workers, GError **error) {
    const uint32_t turns = round->state->turns;
    g_autofree uint32_t *order = g_new(uint32_t, round->count);
    bool going = true;
    round_order(round, 0, order);
    for (guint i = 0; going && i < round->count; i++) {
        const guint member = order[i];
        going = start_worker(round, member, &workers[member], error);
        /* With one turn, only one large state need be in memory at a time. */
        going = going && (turns > 1 || (run_slice(round, 0, member, &workers[member], error) &&
                                        end_worker(round, member, &workers[member], error)));
    }
    for (uint32_t turn = 0; going && turns > 1 && turn < turns; turn++) {
        round_order(round, turn, order);
        for (guint i = 0; going && i < round->count; i++) {
            going = run_slice(round, turn, order[i], &workers[order[i]], error);
        }
    }
    for (guint member = 0; going && turns > 1 && member < round->count; member++) {
        going = end_worker(round, member, &workers[member], error);
    }
    return going;
}

static bool sample(Round *round, GError **error) {
    g_autofree Worker *workers = g_new0(Worker, round->count);
    const bool sampled = run_turns(round, workers, error);
    for (guint member = 0; member < round->count; member++) {
        worker_clear(&workers[member]);
    }
    return sampled;
}

const Meter kernel_meter = {NULL, verify, pace, sample};
