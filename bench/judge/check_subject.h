/* Putting a subject through a test set, as a judge would. */
#pragma once

#include "bench/judge/shrink.h"
#include "bench/judge/test_run.h"

typedef struct {
    Failing failing;   /* it has no instance if only a series of calls fails */
    TestResult result; /* of the failure, if there is one */
    bool buried;       /* the right answer was among other output */
    /* Over the inputs that passed. */
    uint64_t slowest_ns, peak_bytes;
    const char *slowest_on, *note;
    bool left_children;
} SubjectCheck;

/* `limits` are where it is stopped. Unless `thorough`, a failing input is not shrunk, and a solver
 * that passes all inputs in one process is not timed on each. */
bool check_subject(const Subject *subject, ChildLimits limits, const GPtrArray *tests,
                   bool thorough, SubjectCheck *check, GError **error);
void subject_check_clear(SubjectCheck *check);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SubjectCheck, subject_check_clear)
