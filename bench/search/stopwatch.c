#include "bench/search/stopwatch.h"

#include <math.h>

#include "bench/subject/answers.h"
#include "bench/subject/reference.h"
#include "bench/support/forgetting.h"
#include "bench/support/instances.h"
#include "bench/support/scratch.h"

enum { LONGEST_SECONDS = 60 };

/* A quicker solve is run once untimed, so that it does not show what the last input left behind. */
static const double WARMED_NS = 5e6;

bool stopwatch_open(Stopwatch *stopwatch, const GPtrArray *instances, GError **error) {
    stopwatch->instances = instances;
    stopwatch->paths = g_ptr_array_new_with_free_func(g_free);
    if (!scratch_open(error)) {
        return false;
    }
    for (guint i = 0; i < instances->len; i++) {
        g_autofree char *name = g_strdup_printf("candidate-%u", i);
        g_ptr_array_add(stopwatch->paths, scratch_path(name));
        if (!instance_write(g_ptr_array_index(instances, i), g_ptr_array_index(stopwatch->paths, i),
                            error)) {
            return false;
        }
    }
    const RunnerSpec spec = {.subject = stopwatch->subject,
                             .paths = stopwatch->paths,
                             .limits = subject_limits_by_wall(stopwatch->subject, LONGEST_SECONDS),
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
    ReferenceAnswer found;
    if (!outcome_ok(&stopwatch->outcome)) {
        return true;
    }
    if (!runner_collect(&stopwatch->runner, error) ||
        !reference_try(g_ptr_array_index(stopwatch->instances, input), stopwatch->subject->rules,
                       LONGEST_SECONDS, &found, error)) {
        return false;
    }
    const gridlab_answer given = answer_parse(runner_output(&stopwatch->runner, input));
    const char *note = NULL;
    if (found.complete) {
        answer_judge(stopwatch->subject->problem, &found.answer, &given, &stopwatch->outcome,
                     &note);
        stopwatch->last = input;
    }
    return true;
}
