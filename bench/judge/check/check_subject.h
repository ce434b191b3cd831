/* Putting a subject through a test set, as a judge would, and finding out why it fails. */
#pragma once

#include "bench/judge/check/batch.h"
#include "bench/judge/diagnose/hot_lines.h"
#include "bench/judge/diagnose/likely_cause.h"
#include "bench/judge/diagnose/shrink.h"

/* This machine is not the judge's, so by default it gets this many times the judge's limit. */
enum { JUDGE_TIME_FACTOR = 3 };

typedef struct {
    double time_factor; /* a run is too slow past this many times the judge's limit */
    bool whole_inputs;  /* as for sanitizers_search */
    /* Otherwise a failure is neither shrunk nor explained, and a solver that passes all inputs in
     * one process is not timed on each. */
    bool thorough;
} CheckSettings;

/* Start from `SubjectCheck check = {0}`. */
typedef struct {
    Failing failing; /* it has no instance if only a series of calls fails */
    Trial result;    /* of the failure, if there is one */

    /* As far as they are known. */
    LikelyCause cause;
    char *refusal;      /* as in core/subject/refusal.h */
    SourceLine line;    /* of the fault */
    SourceLine warning; /* undefined behaviour that need not be one */
    SourceLine hot_lines[HOT_LINES];
    bool also_slow; /* it timed out, before the sanitizers found a worse fault */
    Trial faster;   /* of the same file in the language's `faster` one */

    /* Over the inputs that passed. */
    uint64_t slowest_ns, peak_bytes, message_bytes;
    const Test *slowest;
    const char *note;
    guint sanitized;
    char *no_sanitizers; /* why they cannot run here; or NULL */
    bool left_children;
    bool depends_on_build; /* the sanitized build gave another answer, and no report */
} SubjectCheck;

/* The subject has a language. The tests are inside the judge's limits. Several threads may call it
 * at once. */
bool check_subject(const Subject *subject, const GPtrArray *tests, CheckSettings settings,
                   SubjectCheck *check, GError **error);
void subject_check_clear(SubjectCheck *check);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SubjectCheck, subject_check_clear)

/* Whether an input that passed took longer than the judge allows. */
static inline bool subject_check_over_limit(const SubjectCheck *check, const Subject *subject) {
    return (double)check->slowest_ns > subject_limits(subject).cpu_seconds * 1e9;
}
