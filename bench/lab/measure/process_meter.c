/* The process timer, which times a whole program from its start to its end.
 *
 * A slice is one run of the program. For each round this file lists the runs in their order, has
 * hyperfine time them (hyperfine.h), and then checks the output of every run, unless the inputs do
 * without that (inputs.h). Watching a program's memory would disturb it, so the peak memory comes
 * from the untimed runs that verify it. */
#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/scratch.h"
#include "bench/core/process/shortage.h"
#include "bench/core/subject/command_outcome.h"
#include "bench/core/subject/linkage.h"
#include "bench/core/subject/preparation.h"
#include "bench/core/subject/runner.h"
#include "bench/lab/measure/hyperfine.h"
#include "bench/lab/measure/round.h"

enum { MOST_TURNS = 32 };

/* hyperfine writes its whole export again after each run, so the time of one call grows with the
 * square of its runs. They must also fit on its command line. */
enum { MOST_RUNS_IN_A_CALL = 256 };

/* The outputs of one call of hyperfine lie in the scratch folder until it ends. This bounds their
 * size. */
static const double MOST_WAITING_BYTES = 256e6;
static const double SHORT_RUN_NS = 2e6;
static const double LONG_RUN_NS = 100e6;
static const double GUARD_NS = 1e6; /* about what each run takes besides the program */

/* Solves the inputs with the worker of the subject's build. gridlab-solve prints only the answer,
 * while the worker also tells whether the variant declines an input, and how many steps it
 * skips. */
static bool ask_worker(const CaseState *state, const Inputs *inputs, const Subject *subject,
                       Outcome *outcome, double *skipped, GError **error) {
    const RunnerSpec spec = {.subject = subject,
                             .paths = inputs->paths,
                             .limits.seconds = 1 + state->budget_seconds * inputs->paths->len,
                             .load_seconds = inputs->load_seconds};
    g_auto(Runner) runner = {0};
    const bool asked = runner_open(&runner, spec, error) && runner_solve(&runner, error);
    *outcome = runner.outcome;
    *skipped = runner.sample.figures[FIGURE_SKIPPED_STEPS];
    return asked;
}

/* gridlab-solve has the same exit status for a declined input and for a flag that it does not know.
 * If the worker declines too, that is the outcome. Otherwise the tool is at fault. */
static bool explain_exit(const CaseState *state, const Inputs *inputs, const Subject *subject,
                         const Child *child, Outcome *outcome, GError **error) {
    return ask_worker(state, inputs, subject, outcome, &(double){0}, error) &&
           (!outcome_ok(outcome) || child_blame_tool(child, subject->build->solve, error));
}

static bool verify_on(const CaseState *state, Inputs *inputs, guint index,
                      ContestantState *contestant, GError **error) {
    const Subject *subject = contestant->contestant->subject;
    const RunnerSpec spec = {.subject = subject,
                             .mode = RUN_AS_PROCESS,
                             .limits = subject_limits_by_wall(subject, state->budget_seconds),
                             .swept = &state->bench_case->point.settings,
                             .discards_output = inputs->workload->task->any_output,
                             .is_first_run = true};
    g_auto(Runner) runner = {0};
    if (!runner_run(&runner, spec, inputs_path(inputs, index), error)) {
        return false;
    }
    Outcome outcome = runner.outcome;
    const GuardReport *report = &runner.child->report;
    if (subject->kind == SUBJECT_VARIANT && report->ending == ENDING_EXITED && report->code != 0 &&
        !explain_exit(state, inputs, subject, runner.child, &outcome, error)) {
        return false;
    }
    meter_take_outcome(state, contestant, &outcome);
    double *peak = &contestant->verified.figures[FIGURE_PEAK_BYTES];
    *peak = fmax(*peak, (double)report->peak_bytes);
    contestant->cost_ns = fmin(contestant->cost_ns, runner.cost_ns);
    contestant->has_threads |= runner.has_threads;
    contestant->has_helpers |= !report->alone;
    if (runner.child->condenser.all_bytes >= CONDENSED_BYTES) {
        /* A timed run could only leave so large an output in a file, which would cost it time. */
        inputs_check_only_first_runs(inputs);
    }
    return meter_check_answer(inputs, index, contestant, runner_output(&runner, 0), error);
}

/* A program starts some 40 µs later from the pages that its linker wrote than from pages that were
 * read from the disk. So each executable is read from the disk again. An interpreter starts too
 * slowly for that to matter. */
static void reload_executables(const Subject *subject) {
    if (subject->language != NULL && language_starts_slowly(subject->language)) {
        return;
    }
    for (uint32_t layout = 0; layout < subject_layouts(subject); layout++) {
        g_autofree char *executable = subject_executable(subject, layout);
        if (executable != NULL) {
            file_reload(executable);
        }
    }
}

static bool verify(const CaseState *state, Inputs *inputs, ContestantState *contestant,
                   GError **error) {
    const Subject *subject = contestant->contestant->subject;
    contestant->outcome = subject->unfit;
    contestant->cost_ns = INFINITY;
    contestant->has_threads =
        subject->threads > 1 || (subject->language != NULL && subject->language->has_threads);
    if (contestant_ok(contestant)) {
        reload_executables(subject);
    }
    bool going = true;
    for (guint i = 0; going && i < inputs->paths->len && contestant_ok(contestant); i++) {
        going = verify_on(state, inputs, i, contestant, error);
    }
    /* A series of sizes shows the time for each step, which means nothing if the variant skipped
     * steps. So there the worker is asked how many it skips. */
    const bool in_series = inputs->workload->sizes->len > 1 && subject->kind == SUBJECT_VARIANT;
    if (!going || !in_series || !contestant_ok(contestant)) {
        return going;
    }
    return ask_worker(state, inputs, subject, &(Outcome){0},
                      &contestant->verified.figures[FIGURE_SKIPPED_STEPS], error);
}

static void mention_unlike_links(const CaseState *state) {
    g_autofree const Subject **subjects = g_new(const Subject *, state->count);
    for (guint i = 0; i < state->count; i++) {
        subjects[i] = state->contestants[i].contestant->subject;
    }
    linkage_mention_unlike(subjects, state->count);
}

static bool any_contestant(const CaseState *state, bool (*holds)(const Subject *subject)) {
    for (guint i = 0; i < state->count; i++) {
        if (holds(state->contestants[i].contestant->subject)) {
            return true;
        }
    }
    return false;
}

/* A slice is a whole run, so a round gets three times as long as under the kernel timer. A very
 * short run would pay for what a much longer rival has left in the caches, so an untimed run of the
 * same program comes before it. A command that runs as typed is meant to be run over and over, and
 * gets no predictor flush. */
static bool pace(CaseState *state, GError **error) {
    if (any_contestant(state, preparation_is_needed) && !hyperfine_runs_once()) {
        return failure(error, EXIT_SYSTEM,
                       "--setup, --prepare and --cleanup need hyperfine 1.13 or later");
    }
    mention_unlike_links(state);
    const uint64_t flush_branches =
        any_contestant(state, subject_runs_as_typed) ? 0 : predictor_flush_here().branches;
    const double slowest = meter_slowest_cost(state);
    const double round_ns = 3 * state->bench_case->workload->sample_seconds * 1e9;
    const double fitting = fmin(round_ns / (slowest + GUARD_NS), MOST_TURNS);
    const double fewest = slowest < LONG_RUN_NS / 5 ? 4 : 2;
    const uint32_t pairs = (uint32_t)(fmax(fitting, fewest) / 2);
    meter_set_turns(state, slowest > LONG_RUN_NS ? 1 : 2 * pairs);
    for (guint i = 0; i < state->count; i++) {
        const double cost = state->contestants[i].cost_ns;
        const bool needs_warm_up = cost < SHORT_RUN_NS && slowest > 4 * cost;
        state->contestants[i].pace =
            (Pace){1, {.warm_ups = needs_warm_up ? 1 : 0, .flush_branches = flush_branches}};
    }
    meter_share_paces(state);
    return true;
}

typedef struct {
    uint32_t turn;
    guint member;
} RunSlot;

/* All contestants get the same input in a round, and the next one in the next round. */
static guint input_of(const Round *round) {
    return round->number % round->state->inputs->paths->len;
}

static const char *path_of(const Round *round) {
    return inputs_path(round->state->inputs, input_of(round));
}

/* A timed run has no limit on memory, because the guard would then wake up to measure the program
 * while it is timed. */
static RunnerSpec timed_spec(const Round *round, RunSlot slot) {
    const CaseState *state = round->state;
    const Subject *subject = round->members[slot.member]->contestant->subject;
    RunnerSpec spec = {.subject = subject,
                       .limits = subject_limits_by_wall(subject, state->budget_seconds),
                       .swept = &state->bench_case->point.settings,
                       .discards_output = !state->inputs->checks_every_run};
    spec.limits.memory_bytes = 0;
    return spec;
}

static bool add_run(const Round *round, RunSlot slot, GArray *runs, GError **error) {
    const ContestantState *member = round->members[slot.member];
    const RunnerSpec spec = timed_spec(round, slot);
    g_array_set_size(runs, runs->len + 1);
    return runner_prepare(&spec, path_of(round), error) &&
           timed_run_prepare(&g_array_index(runs, TimedRun, runs->len - 1), &spec, path_of(round),
                             round_layout(round, slot.turn), member->pace.slice.flush_branches,
                             member->has_helpers, error);
}

/* Lists the round's runs in their order. A warm-up has the same slot as the timed run after it. */
static GArray *list_slots(const Round *round) {
    GArray *slots = g_array_new(FALSE, FALSE, sizeof(RunSlot));
    g_autofree uint32_t *order = g_new(uint32_t, round->count);
    for (uint32_t turn = 0; turn < round->turns; turn++) {
        round_order(round, turn, order);
        for (guint i = 0; i < round->count; i++) {
            const ContestantState *member = round->members[order[i]];
            const RunSlot slot = {turn, order[i]};
            for (uint64_t run = 0; contestant_ok(member) && run <= member->pace.slice.warm_ups;
                 run++) {
                g_array_append_val(slots, slot);
            }
        }
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
    return slots;
}

/* A command's output has no limit, but one that is checked here was small in its first run. Far
 * more than that cannot be the same words. */
static bool check_output(const Round *round, ContestantState *member, const TimedRun *run,
                         GError **error) {
    const Subject *subject = member->contestant->subject;
    const ChildLimits limits = subject_limits(subject);
    g_autoptr(GString) output =
        file_read(run->output, subject->command != NULL ? 2 * CONDENSED_BYTES : SIZE_MAX, error);
    return output != NULL && shortage_check_output(output->len, &limits, error) &&
           meter_check_answer(round->state->inputs, input_of(round), member, output, error);
}

/* Stores the figures of a finished run in the round, and judges its ending and its output. */
static bool take_run(const Round *round, RunSlot slot, const TimedRun *run, GError **error) {
    ContestantState *member = round->members[slot.member];
    const Subject *subject = member->contestant->subject;
    if (!contestant_ok(member)) {
        return true;
    }
    const ChildLimits limits = subject_limits(subject);
    if (!report_check_started(&run->report, member->contestant->name, error) ||
        !shortage_check_ending(&run->report, &limits, error)) {
        return false;
    }
    /* the timed run overwrites its warm-up */
    *round_slice(round, slot.turn, slot.member) = run->sample;
    Outcome outcome = command_outcome(subject, &run->report);
    command_add_advice(subject, &run->report, NULL, &outcome);
    meter_take_outcome(round->state, member, &outcome);
    return (run->output == NULL || check_output(round, member, run, error)) &&
           (contestant_ok(member) || scratch_check_space(NULL, error));
}

/* Plays the slots from `first` on in one call of hyperfine. `*whole` is false if a member ran out
 * of time, and the others must play the round again. */
static bool play_slots(const Round *round, const RunSlot *first, guint count, bool *whole,
                       GError **error) {
    g_autoptr(GArray) runs = g_array_new(FALSE, TRUE, sizeof(TimedRun));
    g_array_set_clear_func(runs, timed_run_clear);
    bool going = true;
    for (guint i = 0; going && i < count; i++) {
        going = add_run(round, first[i], runs, error);
    }
    guint finished = 0;
    going = going && hyperfine_run((TimedRun *)runs->data, runs->len, &finished, error);
    for (guint i = 0; going && i < finished; i++) {
        going = take_run(round, first[i], &g_array_index(runs, TimedRun, i), error);
    }
    *whole = finished == runs->len;
    return going;
}

/* Plays the round once. The outputs wait in the scratch folder, which may be in memory, so a round
 * with large outputs is split over several calls of hyperfine. So is one with many runs. Hooks must
 * come between the runs, which then get a call each. */
static bool try_round(const Round *round, bool *whole, GError **error) {
    g_autoptr(GArray) slots = list_slots(round);
    const double fitting = MOST_WAITING_BYTES / fmax(round->state->inputs->largest_answer, 1);
    const guint at_once = any_contestant(round->state, preparation_is_needed)
                              ? 1
                              : (guint)fmax(1, fmin(fitting, MOST_RUNS_IN_A_CALL));
    bool going = true;
    *whole = true;
    for (guint i = 0; going && *whole && i < slots->len; i += at_once) {
        going = play_slots(round, &g_array_index(slots, RunSlot, i), MIN(at_once, slots->len - i),
                           whole, error);
    }
    return going;
}

static bool sample(Round *round, GError **error) {
    bool going = true;
    for (bool whole = false; going && !whole;) {
        going = try_round(round, &whole, error);
    }
    return going;
}

const Meter process_meter = {hyperfine_open, verify, pace, sample};
