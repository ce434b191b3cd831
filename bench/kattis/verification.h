/* Running submissions on all of a package's cases, under its time limit, as a judge does. */
#pragma once

#include "bench/kattis/package_tests.h"

/* One run, or the median of several on one case. Its time is the CPU's, or the wall's if that is
 * less. */
typedef struct {
    double seconds, peak_bytes;
    /* The range of every run on that case, also of those that the median has replaced. */
    double least_seconds, most_seconds;
    bool is_cut_off;  /* it would have taken longer, or a case that was not run might have */
    bool any_cut_off; /* of all those runs */
    Outcome outcome;  /* of the run and its output, whatever the time limit */
} Reading;

/* How one submission fares. */
typedef struct {
    const char *name;
    Expectation expected;
    const char *skip_reason; /* as in PackageSource */
    const char *to_open;     /* its name in the task */
    Subject *subject;        /* NULL if it has a skip reason */

    /* Of Reading, one for each valid test in order. They end after one that is cut off, or after a
     * few that are too slow. */
    GArray *readings;
    guint slowest;
} SubmissionResult;

/* Start from verification_new. */
typedef struct {
    const Task *task;
    bool compares;      /* as for package_tests_make */
    double time_factor; /* on the package's limit */
    uint32_t reach;     /* a run is cut off at this times the least that counts as too slow */
    /* In seconds. Unless it is set, it becomes the package's own, or what its rule gives here. */
    double limit;

    PackageTests tests;
    GPtrArray *results;
} Verification;

Verification verification_new(const Task *task);
void verification_clear(Verification *verification);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verification, verification_clear)

/* These add who is to run. `only_solutions` also adds any others that the time limit needs. */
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

static inline const PackageTest *verification_test(const Verification *verification, guint index) {
    return g_ptr_array_index(verification->tests.valid, index);
}

static inline Reading *submission_reading(const SubmissionResult *result, guint index) {
    return &g_array_index(result->readings, Reading, index);
}

/* NULL if it never ran. */
static inline const Reading *submission_slowest(const SubmissionResult *result) {
    return result->readings->len > 0 ? submission_reading(result, result->slowest) : NULL;
}

CaseVerdict verification_verdict(const Verification *verification, const Reading *reading);

/* Those of all of its cases. It has no skip reason. */
CaseVerdicts verification_verdicts(const Verification *verification,
                                   const SubmissionResult *result);
