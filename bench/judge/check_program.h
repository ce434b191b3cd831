/* Putting a user's program through a test set, as a judge would. */
#pragma once

#include "bench/judge/shrink.h"
#include "bench/subject/subject.h"

typedef struct {
    Outcome outcome;
    gridlab_answer expected;
    Child child;
    const char *note; /* why an answer was accepted although it differs; or NULL */
} TestResult;

typedef struct {
    Failing failing;
    TestResult result; /* on the failing input */
    bool buried;       /* the right answer was among other output */
    /* Over the inputs that passed. */
    uint64_t slowest_ns, peak_bytes;
    const char *slowest_on, *note;
    bool left_children;
} ProgramCheck;

/* `limits` are where it is stopped. */
bool check_program(const Subject *program, ChildLimits limits, const GPtrArray *tests,
                   ProgramCheck *check, GError **error);
void program_check_clear(ProgramCheck *check);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProgramCheck, program_check_clear)
