/* Running a subject on a test's input, and holding its answer against the reference's. */
#pragma once

#include "bench/judge/test_set.h"
#include "bench/subject/subject.h"

/* Start from `TestResult result = {0}`. */
typedef struct {
    Instance *instance; /* a copy of the input; NULL if nothing was run */
    Outcome outcome;
    bool not_loaded; /* a solver failed before it saw any input */
    gridlab_answer expected, given;
    GuardReport report;
    GString *output;
    char *messages; /* the end of its standard error, as it was written */
    uint64_t message_bytes;
    const char *note; /* why an answer was accepted although it differs; or NULL */
} TestResult;

/* In a process of its own, within the judge's limits but for the time. Replaces what `result`
 * holds. Several threads may call it at once. */
bool test_run(const Subject *subject, double cpu_seconds, const Test *test, TestResult *result,
              GError **error);
void test_result_clear(TestResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestResult, test_result_clear)

/* For a result that is a failure, as refusal_find. */
bool test_find_refusal(const Subject *subject, const TestResult *failed, char **refusal,
                       GError **error);

/* `from` is left empty. */
void test_result_move(TestResult *to, TestResult *from);

static inline double test_result_seconds(const TestResult *result) {
    return (double)report_time_ns(&result->report) / 1e9;
}

/* It exited or crashed, and was not stopped at a limit. */
static inline bool test_result_ended_by_itself(const TestResult *result) {
    return result->report.ending == ENDING_EXITED || result->report.ending == ENDING_SIGNALLED;
}

static inline bool test_result_timed_out(const TestResult *result) {
    return result->outcome.kind == OUTCOME_TOO_SLOW || result->outcome.kind == OUTCOME_ENDLESS;
}

/* For a solver or a variant: all of the Tests in turn, twice over, in as few workers as can be.
 * Each worker has `cpu_seconds` for all of its calls. */
bool test_run_together(const Subject *subject, double cpu_seconds, const GPtrArray *tests,
                       Outcome *outcome, GError **error);
