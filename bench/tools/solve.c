#include "bench/tools/solve.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "bench/core/base/progress.h"
#include "variants/registry.h"
#include "variants/run.h"

typedef struct {
    const Run *run;
    gridlab_status status;
    gridlab_error *error;
    bool saw_stage;
} Trace;

static void print_state(Trace *trace) {
    if (trace->status == GRIDLAB_OK) {
        trace->status = gridlab_run_print(trace->run, stdout, trace->error);
    }
}

static void print_stage(void *context, const char *stage) {
    Trace *trace = context;
    trace->saw_stage = true;
    printf("%s %" PRIu32 ", after %s:\n", trace->run->job.instance->problem->step_name,
           trace->run->played + 1, stage);
    print_state(trace);
}

/* What `fastest` prints must not depend on the variant that it picks, so it shows no stages. */
static gridlab_status play_traced(Run *run, const char *variant, gridlab_error *error) {
    Trace trace = {run, GRIDLAB_OK, error, false};
    const Watcher watcher = {NULL, print_stage, &trace};
    run->watcher = variant != NULL && strcmp(variant, "fastest") != 0 ? &watcher : NULL;
    puts("start:");
    print_state(&trace);
    gridlab_status status = GRIDLAB_OK;
    for (uint32_t step = 1; trace.status == GRIDLAB_OK; step++) {
        status = run_advance(run, 1, error);
        if (status != GRIDLAB_OK || run->played < step) {
            break;
        }
        if (!trace.saw_stage) {
            printf("after %s %" PRIu32 ":\n", run->job.instance->problem->step_name, step);
            print_state(&trace);
        }
    }
    run->watcher = NULL;
    puts("answer:");
    return status != GRIDLAB_OK ? status : trace.status;
}

/* Strides grow until one takes long enough that looking at the clock costs nothing. Without a
 * terminal the clock is never read, since the first reading takes a page fault. */
static gridlab_status play_with_progress(Run *run, gridlab_error *error) {
    if (!isatty(STDERR_FILENO)) {
        return run_advance(run, UINT32_MAX, error);
    }
    const Instance *instance = run->job.instance;
    Progress progress = progress_start();
    gridlab_status status = GRIDLAB_OK;
    for (uint64_t stride = 1;;) {
        const uint32_t before = run->played;
        const double started = clock_seconds();
        status = run_advance(run, stride, error);
        if (status != GRIDLAB_OK || run->played - before < stride) {
            break;
        }
        if (clock_seconds() - started < 0.1) {
            stride *= 2;
        }
        char text[40];
        snprintf(text, sizeof text, "%s %" PRIu32, instance->problem->step_name, run->played);
        progress_show(
            &progress,
            instance->problem->ends_by_itself ? -1 : (double)run->played / instance->steps, text);
    }
    progress_clear(&progress);
    return status;
}

gridlab_status solve_and_print(const Instance *instance, const gridlab_options *options, bool trace,
                               gridlab_error *error) {
    Job job;
    Run run = {0};
    gridlab_answer answer = {0};
    gridlab_status status = job_from_options(&job, instance, options, error);
    if (status == GRIDLAB_OK) {
        status = run_start(&run, &job, error);
    }
    if (status == GRIDLAB_OK) {
        status =
            trace ? play_traced(&run, options->variant, error) : play_with_progress(&run, error);
    }
    if (status == GRIDLAB_OK) {
        status = gridlab_run_answer(&run, &answer, error);
    }
    for (uint32_t i = 0; status == GRIDLAB_OK && i < answer.count; i++) {
        printf("%" PRIu64 "\n", answer.values[i]);
    }
    run_finish(&run);
    return status;
}
