#include "bench/tools/hunt/stopwatch.h"

#include <math.h>

#include "bench/core/libexec/predictor.h"
#include "bench/core/task/verdict.h"

enum { LONGEST_SECONDS = 60 };

/* A solve that is quicker than this is first run once untimed, so that its time does not depend on
 * what the last input left behind. */
static const double WARMED_NS = 5e6;

static const Input *input_at(const Stopwatch *stopwatch, guint index) {
    return tests_at(stopwatch->candidates, index)->input;
}

static double longest_seconds(const Task *task) {
    return task_solve_seconds(task, LONGEST_SECONDS);
}

bool stopwatch_open(Stopwatch *stopwatch, const GPtrArray *candidates, GError **error) {
    stopwatch->candidates = candidates;
    stopwatch->paths = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++) {
        g_ptr_array_add(stopwatch->paths, input_at(stopwatch, i)->path);
    }
    const RunnerSpec spec = {
        .subject = stopwatch->subject,
        .paths = stopwatch->paths,
        .limits = subject_limits_by_wall(stopwatch->subject, longest_seconds(stopwatch->task)),
        .phase = stopwatch->phase,
        .load_seconds = LONGEST_SECONDS};
    return runner_open(&stopwatch->runner, spec, error);
}

void stopwatch_close(Stopwatch *stopwatch) {
    for (guint i = 0; i < MAX_INPUTS; i++) {
        answer_clear(&stopwatch->answers[i]);
        stopwatch->was_read[i] = false;
    }
    runner_clear(&stopwatch->runner);
    g_clear_pointer(&stopwatch->paths, g_ptr_array_unref);
}

/* Judges an output. If the reference cannot finish the input, any output passes. */
static bool judge(Stopwatch *stopwatch, guint input, const GString *output, GError **error) {
    const Task *task = stopwatch->task;
    Answer *answer = &stopwatch->answers[input];
    if (!outcome_ok(&stopwatch->outcome)) {
        return true;
    }
    stopwatch->last = input;
    if (answer->bytes == NULL &&
        !task_solve(task, input_at(stopwatch, input), stopwatch->subject->rules,
                    longest_seconds(task), answer, error)) {
        return false;
    }
    const Submission submission = {input_at(stopwatch, input), answer, stopwatch->subject, output};
    return answer->is_partial || task_judge(task, submission, &stopwatch->outcome, NULL, error);
}

/* Judges two different outputs on one input. That is no fault by itself, since a checker may accept
 * both. */
static bool judge_both(Stopwatch *stopwatch, guint input, const GString *one, const GString *other,
                       GError **error) {
    if (!judge(stopwatch, input, one, error) || !judge(stopwatch, input, other, error)) {
        return false;
    }
    const Outcome *outcome = &stopwatch->outcome;
    if (!outcome_ok(outcome)) {
        stopwatch->outcome = outcome_new(
            outcome->kind, "its output on one input changes, and once it %s", outcome->detail);
    }
    return true;
}

bool stopwatch_read(Stopwatch *stopwatch, guint input, double *nanoseconds, GError **error) {
    *nanoseconds = 1;
    if (!outcome_ok(&stopwatch->outcome)) {
        return true;
    }
    stopwatch->last = input;
    const Slice slice = {.warm_ups = stopwatch->costs[input] < WARMED_NS ? 1 : 0,
                         .passes = 1,
                         .flush_branches = predictor_flush_here().branches,
                         .only_input = input + 1};
    Runner *runner = &stopwatch->runner;
    const GString *output = runner_output(runner, input);
    g_autoptr(GString) before = g_string_new_len(output->str, (gssize)output->len);
    if (!runner_time(runner, slice, error)) {
        return false;
    }
    stopwatch->outcome = runner->outcome;
    stopwatch->costs[input] = *nanoseconds = fmax(runner->sample.figures[FIGURE_WALL_NS], 1);
    /* A process's output takes the place of the one before. A worker keeps its own. */
    output = runner_output(runner, input);
    const bool has_changed = stopwatch->was_read[input] && outcome_ok(&stopwatch->outcome) &&
                             !g_string_equal(before, output);
    stopwatch->was_read[input] = true;
    return !has_changed || judge_both(stopwatch, input, before, output, error);
}

bool stopwatch_collect(Stopwatch *stopwatch, GError **error) {
    Runner *runner = &stopwatch->runner;
    if (!outcome_ok(&stopwatch->outcome)) {
        return true;
    }
    bool going = runner_collect(runner, error);
    stopwatch->outcome = runner->outcome;
    while (going && outcome_ok(&stopwatch->outcome) && runner->changed_input != 0) {
        const guint input = runner->changed_input - 1;
        going =
            judge_both(stopwatch, input, runner_output(runner, input), runner->changed_to, error) &&
            runner_next_change(runner, error);
    }
    return going;
}

bool stopwatch_check(Stopwatch *stopwatch, guint input, GError **error) {
    return judge(stopwatch, input, runner_output(&stopwatch->runner, input), error);
}
