/* Putting a subject through a task's tests, as a judge would, and finding out why it fails. */
#pragma once

#include "bench/judge/check/batch.h"
#include "bench/judge/check/judging.h"
#include "bench/judge/diagnose/diagnosis.h"

/* Why a program's answers are wrong, where that is certain enough to say. */
typedef struct {
    /* Each mistake is worded to follow "it", as in "it never prints". There is a second one only if
     * the first is that it follows another judge's rule. */
    const char *mistakes[2];
    const char *rules[2];    /* what is right instead, in whole sentences */
    const char *other_judge; /* the value of --rules under which it is right; or NULL */
    guint matched, compared; /* the inputs that the cause accounts for, and all that were tried */
    /* The mistake is in reading or printing. No line of the simulation is then to blame. */
    bool is_habit;
} LikelyCause;

/* All that is found out about one subject. Start with the first two fields set, and the rest 0. */
typedef struct {
    const Judging *judging;
    const Subject *subject;

    /* The trial whose outcome is the verdict. It has no test if the subject passed, or if no single
     * input is to blame, as when a solver cannot be loaded. */
    Trial failure;
    const Test *found_on; /* the test that failed first, before any shrinking */
    bool is_shrunk;

    /* What is known of the failure. Any of these may stay empty. */
    LikelyCause cause;
    char *refusal; /* as in core/subject/refusal.h */
    Diagnosis diagnosis;
    bool is_also_slow; /* it was too slow, and then the sanitizers found a worse fault */
    /* A trial of the same file in a faster language, such as PyPy for Python. */
    Trial faster;

    /* A summary of the tests that it passed. */
    guint passed;
    const Test *slowest;
    double slowest_seconds;
    uint64_t peak_bytes, message_bytes;
    const char *note; /* as in Trial */
    bool left_children;
    guint sanitized;       /* the tests that it finished under the sanitizers too */
    bool depends_on_build; /* under them it gave a wrong answer, but they reported nothing */
} SubjectCheck;

/* Fills in the check. Its subject is fit to run, and has a language. Several threads may call it at
 * once. */
bool check_subject(SubjectCheck *check, GError **error);

/* The first step of check_subject, which neither shrinks nor diagnoses a failure. It runs the batch
 * with a watcher of its own, and moves the worst trial that fails into the check. */
bool check_find_failure(Batch *batch, guint most_slow_tests, SubjectCheck *check, GError **error);

void subject_check_clear(SubjectCheck *check);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SubjectCheck, subject_check_clear)

/* Whether a test that passed took longer than the task's own limit, as a time factor allows. */
static inline bool subject_check_is_over_limit(const SubjectCheck *check) {
    return check->slowest_seconds > subject_limits(check->subject).cpu_seconds;
}
