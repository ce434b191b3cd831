/* A trial is one subject on one test: how its run ended, what it printed, and whether that is
 * right.
 */
#pragma once

#include "bench/core/subject/runner.h"
#include "bench/core/task/test.h"

/* The CPU time of all of a subject's threads and processes on one test. Where the test was run
 * several times, `seconds` and `is_cut_off` are those of the median run. */
typedef struct {
    double seconds;
    bool is_cut_off; /* the run was stopped at `seconds`, and would have taken longer */
    double least_seconds, most_seconds; /* of any run */
    bool any_cut_off;
} CpuTime;

/* Start from `Trial trial = {0}`. */
typedef struct {
    Test *test; /* NULL if nothing was run */
    Outcome outcome;
    bool not_loaded; /* a solver failed before it saw any input */
    CpuTime time;
    GuardReport report;
    GString *output; /* it is left empty if it is both right and long */
    char *messages;  /* the end of its standard error, as it was written */
    uint64_t message_bytes;
    const char *note; /* why the output was accepted although it differs from the answer; or NULL */
} Trial;

/* How the judge runs a subject: within its task's limits on memory and output, until it has used
 * `stop_seconds` of CPU time. It may wait for a few seconds besides. */
RunnerSpec trial_spec(const Subject *subject, double stop_seconds);

/* Runs the subject once, in a process of its own, and has the task judge its output. It replaces
 * what `trial` holds. Several threads may call it at once. */
bool trial_run(const Task *task, const Subject *subject, const Test *test, double stop_seconds,
               Trial *trial, GError **error);

/* Replaces what `to` holds, and leaves `from` empty. */
void trial_move(Trial *to, Trial *from);

void trial_clear(Trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

/* Whether it exited or crashed, and was not stopped at a limit. */
static inline bool trial_ended_by_itself(const Trial *trial) {
    return trial->report.ending == ENDING_EXITED || trial->report.ending == ENDING_SIGNALLED;
}

/* Whether it was stopped by the clock, because it waited instead of using its CPU time. */
static inline bool trial_waited(const Trial *trial) {
    return trial->report.ending == ENDING_OUT_OF_TIME;
}

static inline bool trial_timed_out(const Trial *trial) {
    return trial->outcome.kind == OUTCOME_TOO_SLOW || trial->outcome.kind == OUTCOME_ENDLESS;
}

/* Whether it failed in a way that more time would not cure. */
static inline bool trial_has_fault(const Trial *trial) {
    return !outcome_ok(&trial->outcome) && !trial_timed_out(trial);
}
