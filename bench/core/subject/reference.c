#include "bench/core/subject/reference.h"

#include "bench/core/base/format.h"
#include "bench/core/base/progress.h"
#include "bench/core/process/child.h"
#include "bench/core/process/forked.h"
#include "variants/registry.h"
#include "variants/run.h"

/* About a hundredth of a second of work between two looks at the clock. */
enum { STRIDE_CELLS = 1 << 20 };

typedef struct {
    const Instance *instance;
    Rules rules;
    double seconds;
    ReferenceAnswer found;
    gridlab_status status;
    gridlab_error error;
} Attempt;

static void show(const Attempt *attempt, const Run *run, Progress *progress, double *said_at) {
    const Instance *instance = attempt->instance;
    const double elapsed = clock_seconds() - progress->started;
    char text[64];
    snprintf(text, sizeof text, "checking: %s %s", instance->problem->step_name,
             format_count(run->played).text);
    progress_show(progress,
                  instance->problem->ends_by_itself
                      ? -1
                      : MAX(elapsed / attempt->seconds, run->played / (instance->steps + 1.0)),
                  text);
    if (!progress->on_terminal && elapsed > 4 * *said_at + 1) {
        say("working out the right answer, for at most %.0f s: at %s %s", attempt->seconds,
            instance->problem->step_name, format_count(run->played).text);
        *said_at = elapsed;
    }
}

static void play(void *data) {
    Attempt *attempt = data;
    const Instance *instance = attempt->instance;
    const uint32_t stride = 1 + (uint32_t)(STRIDE_CELLS / MAX(instance->cells, 1));
    Progress progress = progress_start();
    double said_at = 0;
    Run run;
    const Job job = {instance, variant_reference_by(instance->problem, attempt->rules), ISA_SCALAR,
                     1};
    gridlab_status status = run_start(&run, &job, &attempt->error);
    bool ended = false;
    while (status == GRIDLAB_OK && !ended &&
           clock_seconds() - progress.started < attempt->seconds) {
        const uint32_t before = run.played;
        status = run_advance(&run, stride, &attempt->error);
        ended = run.played - before < stride ||
                (!instance->problem->ends_by_itself && run.played == instance->steps);
        show(attempt, &run, &progress, &said_at);
    }
    progress_clear(&progress);
    ReferenceAnswer found = {ended, run.played, {0}};
    attempt->status =
        status == GRIDLAB_OK ? run_answer(&run, &found.answer, &attempt->error) : status;
    if (attempt->status == GRIDLAB_OK) {
        attempt->found = found;
    }
    run_finish(&run);
}

bool reference_try(const Instance *instance, Rules rules, double seconds, ReferenceAnswer *found,
                   GError **error) {
    Attempt attempt = {.instance = instance, .rules = rules, .seconds = seconds};
    GuardReport ending;
    /* The reference looks at the clock only between strides. One step, or reading off the answer,
     * can itself take long, so the process is also ended from outside. */
    if (!forked_call(play, &attempt, sizeof attempt, 2 * seconds + 1, &ending, error)) {
        return false;
    }
    *found = attempt.found;
    if (ending.ending != ENDING_OUT_OF_TIME &&
        (ending.ending != ENDING_EXITED || ending.code != 0)) {
        g_autofree char *how = ending_describe(&ending);
        return failure(error, EXIT_SYSTEM, "the reference of %s %s, so nothing can be checked",
                       instance->problem->name, how);
    }
    return attempt.status == GRIDLAB_OK || attempt.status == GRIDLAB_DECLINED ||
           failure_of_library(error, attempt.status, &attempt.error);
}

bool reference_solve_here(const Instance *instance, Rules rules, gridlab_answer *answer,
                          GError **error) {
    const Job job = {instance, variant_reference_by(instance->problem, rules), ISA_SCALAR, 1};
    gridlab_error cause;
    const gridlab_status status = job_solve(&job, answer, &cause);
    return status == GRIDLAB_OK || failure_of_library(error, status, &cause);
}
