/* Running a subject on a test's input, and holding its answer against the reference's. */
#pragma once

#include "bench/subject/subject.h"

/* Start from `TestResult result = {0}`. */
typedef struct {
    Outcome outcome;
    gridlab_answer expected;
    GuardReport report;
    GString *output;
    char *messages;
    const char *note; /* why an answer was accepted although it differs; or NULL */
    bool not_loaded;  /* a solver failed before it saw any input */
} TestResult;

/* In a process of its own. Replaces what `result` holds. */
bool test_run(const Subject *subject, ChildLimits limits, const Instance *instance,
              TestResult *result, GError **error);
void test_result_clear(TestResult *result);

/* For a solver or a variant: all of the Tests in turn, twice over, in as few workers as can be. */
bool test_run_together(const Subject *subject, ChildLimits limits, const GPtrArray *tests,
                       Outcome *outcome, GError **error);
