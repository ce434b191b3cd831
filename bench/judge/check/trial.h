/* Running a subject on a test's input, and holding its answer against the reference's. */
#pragma once

#include "bench/core/subject/subject.h"
#include "bench/judge/check/test_set.h"

/* Start from `Trial result = {0}`. */
typedef struct {
    Instance *instance; /* a copy of the input; NULL if nothing was run */
    Outcome outcome;
    bool not_loaded; /* a solver failed before it saw any input */
    gridlab_answer expected;
    GuardReport report;
    GString *output;
    char *messages; /* the end of its standard error, as it was written */
    uint64_t message_bytes;
    const char *note; /* why an answer was accepted although it differs; or NULL */
} Trial;

/* In a process of its own, within the judge's limits but for the time. Replaces what `result`
 * holds. Several threads may call it at once. */
bool trial_run(const Subject *subject, double cpu_seconds, const Test *test, Trial *result,
               GError **error);
void trial_clear(Trial *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

/* Whether it would have been right, with that answer and that output. */
bool trial_would_pass(const Trial *trial, const gridlab_answer *expected, const GString *output);

/* For a result that is a failure, as refusal_find. */
bool trial_find_refusal(const Subject *subject, const Trial *failed, char **refusal,
                        GError **error);

/* `from` is left empty. */
void trial_move(Trial *to, Trial *from);

static inline double trial_seconds(const Trial *result) {
    return (double)report_time_ns(&result->report) / 1e9;
}

/* It exited or crashed, and was not stopped at a limit. */
static inline bool trial_ended_by_itself(const Trial *result) {
    return result->report.ending == ENDING_EXITED || result->report.ending == ENDING_SIGNALLED;
}

static inline bool trial_timed_out(const Trial *result) {
    return result->outcome.kind == OUTCOME_TOO_SLOW || result->outcome.kind == OUTCOME_ENDLESS;
}

/* For a solver or a variant: all of the Tests in turn, twice over, in as few workers as can be.
 * Each worker has `cpu_seconds` for all of its calls. */
bool trial_run_together(const Subject *subject, double cpu_seconds, const GPtrArray *tests,
                        Outcome *outcome, GError **error);
