/* Running a C or C++ subject under AddressSanitizer and UndefinedBehaviorSanitizer. For any other
 * subject these functions find nothing.
 *
 * A sanitized run is many times slower than a plain one. It is therefore cut off after a number of
 * basic blocks, which is no fault, and which does not depend on the machine as a time would. */
#pragma once

#include "bench/judge/check/batch.h"
#include "bench/judge/diagnose/sanitizer_report.h"

/* Whether the sanitizers can be used on the subject, which must be a C or C++ source. */
bool sanitizers_take(const Subject *subject);

/* Runs the subject on the test that it has failed, and sets `finding` if the sanitizers report
 * anything. If they cannot run here, `*trouble` becomes a new string that says why. */
bool sanitizers_explain(const Task *task, const Subject *subject, const Trial *failure,
                        SanitizerFinding *finding, char **trouble, GError **error);

/* Which tests a search runs, and how far. */
typedef struct {
    GPtrArray *tests;
    BatchRunner *run;       /* batch_run_once, or one that shortens the test first */
    bool is_patient;        /* a run may take twenty times the usual half second */
    bool ends_when_cut_off; /* the tests after one that was cut off are left out */
} SanitizerPlan;

/* At most eight of the tests, spread evenly from the smallest to the largest. Each is tried even if
 * a smaller one was cut off, since an array that is too short shows at the start of a large one. */
SanitizerPlan sanitizer_plan_spread(const GPtrArray *tests);

/* A search for faults in a subject whose outputs are right. Start with the first four fields set,
 * and the rest 0. It takes the plan's array. */
typedef struct {
    const Task *task;
    const Subject *subject;
    SanitizerPlan plan;
    bool has_timed_out; /* the plain build was too slow on some test */

    SanitizerFinding finding; /* the first fault, or else the first warning */
    const Test *found_on;     /* the plan's test that gave the finding */
    Test *shown_by;           /* that test as it was run */
    guint finished;           /* the runs that came to their end */
    bool depends_on_build;    /* a run gave a wrong answer, but there was no report */
    char *trouble;            /* why the sanitizers cannot run here; or NULL */
    Subject *sanitized;       /* NULL if there was no need or no way to build it */
} SanitizerSearch;

/* Where the subject and the inputs have fingerprints, the result is kept in the cache. An unchanged
 * subject is then neither compiled nor run again. */
bool sanitizer_search_run(SanitizerSearch *search, GError **error);

/* Compiles `sanitized` unless that is done. If the compiler refuses it, `trouble` says why. */
bool sanitizer_search_build(SanitizerSearch *search, GError **error);

void sanitizer_search_clear(SanitizerSearch *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SanitizerSearch, sanitizer_search_clear)

/* What a search's `sanitized` subject shows on one more test. */
bool sanitizers_try(const Task *task, const Subject *sanitized, const Test *test,
                    SanitizerFinding *finding, GError **error);
