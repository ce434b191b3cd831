/* Verifying a package: running its submissions on all of its cases, under its time limit. The runs
 * are the judge's (judge/check/judging.h). This file gives the judge's loop the package's tests and
 * limit, and reads the package's verdicts from the trials. */
#pragma once

#include "bench/judge/diagnose/diagnosis.h"
#include "bench/kattis/package_tests.h"

/* How one submission fares. */
typedef struct {
    const char *name;
    Expectation expected;
    const char *skip_reason; /* as in PackageSource */
    const char *to_open;     /* its name in the task */
    Subject *subject;        /* NULL if it has a skip reason */

    /* Of Trial, one for each valid test in order, without their outputs. They end after one that is
     * cut off, or after a few that are too slow. If that leaves tests out, the slowest trial counts
     * as cut off, since one of those might have taken longer. */
    GArray *trials;
    guint slowest; /* the index of that trial */

    Diagnosis diagnosis; /* of a crash or a slowness that was not expected, once that is sought */
} SubmissionResult;

/* Start from verification_new. */
typedef struct {
    const Task *task;
    bool compares;      /* also make each input of data/ by its rule, and compare the two */
    double time_factor; /* on the package's limit */
    /* A run is cut off at `reach` times the time from which the package's margin calls it too
     * slow. */
    uint32_t reach;
    /* The time limit, in seconds. If it is left NAN, it becomes the one that the package states, or
     * else the one that its rule gives on this machine. */
    double limit;

    PackageTests tests;
    GPtrArray *results;
} Verification;

Verification verification_new(const Task *task);
void verification_clear(Verification *verification);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verification, verification_clear)

/* These two add the submissions that are to run. With `only_solutions`, the package's entries are
 * only its solutions and any others that its time limit is derived from. */
void verification_add_entries(Verification *verification, bool only_solutions);
SubmissionResult *verification_add_subject(Verification *verification, const Subject *subject,
                                           Expectation expected);

/* Compiles the submissions and makes the tests, unless that is done. */
bool verification_prepare(Verification *verification, GError **error);

/* Prepares, and runs several submissions at a time. Where the package states no limit, it
 * comes from the submissions that bound it from below, which must be among them. */
bool verification_run(Verification *verification, GError **error);

/* Times each one's slowest case again, a few times, with nothing beside it. */
bool verification_retime(Verification *verification, GError **error);

static inline SubmissionResult *verification_result(const Verification *verification, guint index) {
    return g_ptr_array_index(verification->results, index);
}

static inline const Test *verification_test(const Verification *verification, guint index) {
    return g_ptr_array_index(verification->tests.valid, index);
}

static inline Trial *submission_trial(const SubmissionResult *result, guint index) {
    return &g_array_index(result->trials, Trial, index);
}

/* The time of its slowest test; or NULL, if it never ran. */
static inline const CpuTime *submission_slowest(const SubmissionResult *result) {
    return result->trials->len > 0 ? &submission_trial(result, result->slowest)->time : NULL;
}

CaseVerdict verification_verdict(const Verification *verification, const Trial *trial);

/* The verdicts of all of its cases, for a submission that has no skip reason. */
CaseVerdicts verification_verdicts(const Verification *verification,
                                   const SubmissionResult *result);
