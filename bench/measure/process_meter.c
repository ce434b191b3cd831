/* The process timer: one call of hyperfine for each round. hyperfine checks no output and reports
 * no memory, so both come from plain runs before the rounds. */
#include <math.h>

#include "bench/measure/hyperfine.h"
#include "bench/measure/round.h"
#include "bench/subject/answers.h"
#include "bench/subject/worker.h"
#include "bench/support/scratch.h"

enum { MOST_TURNS = 32 };

static const double SPARE_BUDGETS = 3;
static const double SHORT_RUN_NS = 2e6;
static const double LONG_RUN_NS = 100e6;

/* What gridlab-solve does not tell, the worker of the same build does. */
static bool ask_worker(const CaseState *state, const Inputs *inputs, const Subject *subject,
                       Outcome *outcome, double *skipped, GError **error) {
    g_auto(Worker) worker = {0};
    const WorkerSpec spec = {.subject = subject,
                             .phase = state->bench_case->phase,
                             .paths = inputs->paths,
                             .load_seconds = inputs->load_seconds,
                             .one_shot = !build_serves(subject->build)};
    const bool asked =
        worker_open(&worker, spec, error) &&
        worker_count(&worker, 1 + state->bench_case->budget_seconds * inputs->paths->len, error);
    *outcome = worker.outcome;
    *skipped = worker.reply.sample.figures[FIGURE_SKIPPED_STEPS];
    return asked;
}

/* gridlab-solve has one exit status for a declined input and for a flag that it does not know. */
static bool explain_exit(const CaseState *state, const Inputs *inputs, const Subject *subject,
                         const Child *child, Outcome *outcome, GError **error) {
    return ask_worker(state, inputs, subject, outcome, &(double){0}, error) &&
           (!outcome_ok(outcome) || child_blame_tool(child, subject->build->solve, error));
}

static bool verify_on(const CaseState *state, Inputs *inputs, guint index,
                      ContestantState *contestant, GError **error) {
    const Subject *subject = contestant->contestant->subject;
    const ChildLimits limits = subject_limits_by_wall(subject, state->bench_case->budget_seconds);
    g_auto(Child) child = {0};
    Outcome outcome;
    if (!subject_run(subject, inputs_path(inputs, index), limits, &child, &outcome, error)) {
        return false;
    }
    const GuardReport *report = &child.report;
    if (subject->kind == SUBJECT_VARIANT && report->ending == ENDING_EXITED && report->code != 0 &&
        !explain_exit(state, inputs, subject, &child, &outcome, error)) {
        return false;
    }
    meter_take_outcome(state, contestant, &outcome);
    double *peak = &contestant->verified.figures[FIGURE_PEAK_BYTES];
    *peak = fmax(*peak, (double)report->peak_bytes);
    /* CPU time does not grow while a process is held up. */
    contestant->cost_ns = fmin(contestant->cost_ns, (double)report_time_ns(report));
    contestant->has_threads |= (double)report->cpu_ns > 1.2 * (double)report->wall_ns + 1e6;
    const gridlab_answer given = answer_parse(child.output);
    return meter_check_answer(inputs, index, contestant, &given, child.output->str, error);
}

static bool verify(const CaseState *state, Inputs *inputs, ContestantState *contestant,
                   GError **error) {
    const Subject *subject = contestant->contestant->subject;
    contestant->outcome = subject->unfit;
    contestant->cost_ns = INFINITY;
    contestant->has_threads =
        subject->threads > 1 || (subject->language != NULL && subject->language->has_threads);
    bool going = true;
    for (guint i = 0; going && i < inputs->paths->len && contestant_ok(contestant); i++) {
        going = verify_on(state, inputs, i, contestant, error);
    }
    /* A series' time per step means nothing if steps were skipped. */
    const bool in_series = inputs->workload->sizes->len > 1 && subject->kind == SUBJECT_VARIANT;
    return going && (!in_series || !contestant_ok(contestant) ||
                     ask_worker(state, inputs, subject, &(Outcome){0},
                                &contestant->verified.figures[FIGURE_SKIPPED_STEPS], error));
}

/* A slice is one run, so a round needs more time than under the kernel timer. A very short run
 * would show what a much longer rival left in the caches, and comes after a run of its own. */
static void pace(CaseState *state) {
    const double slowest = meter_slowest_cost(state);
    const double fitting = 3 * state->bench_case->workload->sample_seconds * 1e9 / slowest;
    const double fewest = slowest < LONG_RUN_NS / 5 ? 4 : 2;
    meter_set_turns(state, slowest > LONG_RUN_NS
                               ? 1
                               : 2 * (uint32_t)(fmin(fmax(fitting, fewest), MOST_TURNS) / 2));
    for (guint i = 0; i < state->count; i++) {
        const double cost = state->contestants[i].cost_ns;
        state->contestants[i].pace = (Pace){1, cost < SHORT_RUN_NS && slowest > 4 * cost};
    }
    meter_share_paces(state);
}

/* If one contestant needs the launcher, all start through it. */
static bool needs_launcher(const CaseState *state) {
    bool needed = false;
    for (guint i = 0; i < state->count; i++) {
        const Subject *subject = state->contestants[i].contestant->subject;
        needed |=
            subject->kind == SUBJECT_PROGRAM || !g_utf8_validate(subject->build->solve, -1, NULL);
    }
    return needed;
}

typedef struct {
    uint32_t turn;
    guint member;
} Slot;

static void clear_command(gpointer command) {
    g_strfreev(((TimedCommand *)command)->argv);
}

/* All contestants get the same input in a round, and the next one in the next round. */
static void list_commands(const Round *round, GArray *commands, GArray *slots) {
    const Inputs *inputs = round->state->inputs;
    const char *path = inputs_path(inputs, round->number % inputs->paths->len);
    const bool launched = needs_launcher(round->state);
    g_autofree uint32_t *order = g_new(uint32_t, round->count);
    for (uint32_t turn = 0; turn < round->state->turns; turn++) {
        round_order(round, turn, order);
        for (guint i = 0; i < round->count; i++) {
            const ContestantState *member = round->members[order[i]];
            for (uint64_t run = 0; contestant_ok(member) && run <= member->pace.warm_ups; run++) {
                const TimedCommand command = {.argv = subject_command(member->contestant->subject,
                                                                      launched ? "-" : path,
                                                                      round_layout(round, turn)),
                                              .input = launched ? path : NULL};
                const Slot slot = {turn, order[i]};
                g_array_append_val(commands, command);
                g_array_append_val(slots, slot);
            }
        }
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
}

/* Memory is not watched here: the watching would run beside some contestants and not others. */
static ChildLimits limits_for(const Round *round, const GArray *slots, double stretch) {
    ChildLimits limits = {.seconds = 2 + SPARE_BUDGETS * round->state->bench_case->budget_seconds};
    for (guint i = 0; i < slots->len; i++) {
        const ContestantState *member = round->members[g_array_index(slots, Slot, i).member];
        const ChildLimits own = subject_limits(member->contestant->subject);
        limits.seconds += stretch * (member->cost_ns / 1e9 + 0.001);
        limits.stack_bytes = MAX(limits.stack_bytes, own.stack_bytes);
        limits.output_bytes = MAX(limits.output_bytes, own.output_bytes);
    }
    return limits;
}

/* `*whole` is false if the time ran out, and the round must be run again. */
static bool try_round(const Round *round, double stretch, bool *whole, GError **error) {
    g_autoptr(GArray) commands = g_array_new(FALSE, FALSE, sizeof(TimedCommand));
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    g_array_set_clear_func(commands, clear_command);
    list_commands(round, commands, slots);
    guint finished = 0;
    double stuck_seconds = 0;
    if (commands->len > 0 &&
        !hyperfine_run((TimedCommand *)commands->data, commands->len,
                       limits_for(round, slots, stretch), &finished, &stuck_seconds, error)) {
        return false;
    }
    for (guint i = 0; i < finished; i++) {
        const TimedCommand *command = &g_array_index(commands, TimedCommand, i);
        const Slot slot = g_array_index(slots, Slot, i);
        *round_slice(round, slot.turn, slot.member) = command->sample; /* a warm-up's is replaced */
        if (command->failed && !scratch_check_space(NULL, error)) {
            return false;
        }
        if (command->failed) {
            meter_take_outcome(round->state, round->members[slot.member],
                               &(Outcome){OUTCOME_CRASH, "failed while it was being timed"});
        }
    }
    *whole = finished == commands->len;
    if (!*whole && stuck_seconds > round->state->bench_case->budget_seconds) {
        meter_take_outcome(round->state,
                           round->members[g_array_index(slots, Slot, finished).member],
                           &(Outcome){OUTCOME_TOO_SLOW, ""});
    }
    return true;
}

static bool sample(Round *round, GError **error) {
    bool whole = false;
    for (uint32_t attempt = 0; !whole && attempt < round->count + 8; attempt++) {
        if (!try_round(round, ldexp(4, (int)attempt), &whole, error)) {
            return false;
        }
    }
    return whole || failure(error, EXIT_SYSTEM, "hyperfine does not finish a round");
}

const Meter process_meter = {hyperfine_open, verify, pace, sample};
