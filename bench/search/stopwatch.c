#include "bench/search/stopwatch.h"

#include <math.h>

#include "bench/support/forgetting.h"
#include "bench/task/verdict.h"

enum { LONGEST_SECONDS = 60 };

/* A quicker solve is run once untimed, so that it does not show what the last input left behind. */
static const double WARMED_NS = 5e6;

static const Input *input_at(const Stopwatch *stopwatch, guint index) {
    return ((const Candidate *)g_ptr_array_index(stopwatch->candidates, index))->input;
}

static double longest_seconds(const Task *task) {
    return task->problem != NULL ? LONGEST_SECONDS : task->limits.seconds;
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
    runner_clear(&stopwatch->runner);
    g_clear_pointer(&stopwatch->paths, g_ptr_array_unref);
}

bool stopwatch_read(Stopwatch *stopwatch, guint input, double *nanoseconds, GError **error) {
    *nanoseconds = 1;
    if (!outcome_ok(&stopwatch->outcome)) {
        return true;
    }
    stopwatch->last = input;
    const Slice slice = {.warm_ups = stopwatch->costs[input] < WARMED_NS ? 1 : 0,
                         .passes = 1,
                         .forget = forgetting_here().branches,
                         .only_input = input + 1};
    const bool read = runner_time(&stopwatch->runner, slice, error);
    stopwatch->outcome = stopwatch->runner.outcome;
    *nanoseconds = stopwatch->runner.sample.figures[FIGURE_WALL_NS];
    stopwatch->costs[input] = *nanoseconds = fmax(*nanoseconds, 1);
    return read;
}

bool stopwatch_check(Stopwatch *stopwatch, guint input, GError **error) {
    const Task *task = stopwatch->task;
    g_auto(Answer) answer = {0};
    if (!outcome_ok(&stopwatch->outcome)) {
        return true;
    }
    if (!runner_collect(&stopwatch->runner, error) ||
        !task_solve(task, input_at(stopwatch, input), stopwatch->subject->rules,
                    longest_seconds(task), &answer, error)) {
        return false;
    }
    if (answer.is_partial) {
        return true;
    }
    stopwatch->last = input;
    const Submission submission = {input_at(stopwatch, input), &answer, stopwatch->subject,
                                   runner_output(&stopwatch->runner, input)};
    return task_judge(task, submission, &stopwatch->outcome, NULL, error);
}
