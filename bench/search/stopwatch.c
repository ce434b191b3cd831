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
    const WorkerSpec spec = {.subject = stopwatch->subject,
                             .phase = stopwatch->phase,
                             .paths = stopwatch->paths,
                             .load_seconds = LONGEST_SECONDS};
    return stopwatch->subject->kind == SUBJECT_PROGRAM ||
           worker_open(&stopwatch->worker, spec, error);
}

void stopwatch_close(Stopwatch *stopwatch) {
    worker_clear(&stopwatch->worker);
    g_clear_pointer(&stopwatch->paths, g_ptr_array_unref);
}

static bool read_program(Stopwatch *stopwatch, guint input, double *nanoseconds, GError **error) {
    const ChildLimits limits = subject_limits_by_wall(stopwatch->subject, LONGEST_SECONDS);
    g_auto(Child) child = {0};
    if (!subject_run(stopwatch->subject, g_ptr_array_index(stopwatch->paths, input), limits, &child,
                     &stopwatch->outcome, error)) {
        return false;
    }
    stopwatch->answers[input] = answer_parse(child.output);
    *nanoseconds = (double)child.report.cpu_ns;
    return true;
}

bool stopwatch_read(Stopwatch *stopwatch, guint input, double *nanoseconds, GError **error) {
    *nanoseconds = 1;
    if (!outcome_ok(&stopwatch->outcome)) {
        return true;
    }
    stopwatch->last = input;
    bool read = true;
    if (stopwatch->subject->kind == SUBJECT_PROGRAM) {
        read = read_program(stopwatch, input, nanoseconds, error);
    } else {
        const Slice slice = {.warm_ups = stopwatch->costs[input] < WARMED_NS ? 1 : 0,
                             .passes = 1,
                             .forget = forgetting_here().branches,
                             .only_input = input + 1};
        read = worker_time(&stopwatch->worker, slice, LONGEST_SECONDS, error);
        stopwatch->outcome = stopwatch->worker.outcome;
        *nanoseconds = stopwatch->worker.reply.sample.figures[FIGURE_WALL_NS];
    }
    stopwatch->costs[input] = *nanoseconds = fmax(*nanoseconds, 1);
    return read;
}

bool stopwatch_check(Stopwatch *stopwatch, guint input, GError **error) {
    const bool is_program = stopwatch->subject->kind == SUBJECT_PROGRAM;
    ReferenceAnswer found;
    if (!outcome_ok(&stopwatch->outcome)) {
        return true;
    }
    if ((!is_program && !worker_answers(&stopwatch->worker, LONGEST_SECONDS, error)) ||
        !reference_try(g_ptr_array_index(stopwatch->instances, input), stopwatch->subject->rules,
                       LONGEST_SECONDS, &found, error)) {
        return false;
    }
    const gridlab_answer *given =
        is_program ? &stopwatch->answers[input] : &stopwatch->worker.reply.answers[input];
    const char *note = NULL;
    if (found.complete) {
        answer_judge(stopwatch->subject->problem, &found.answer, given, &stopwatch->outcome, &note);
        stopwatch->last = input;
    }
    return true;
}
