/* A subject's results on a test set, which are gathered several at a time. */
#pragma once

#include "bench/judge/check/time_limit.h"

typedef struct {
    const Subject *subject;
    const GPtrArray *tests;
    double cpu_seconds; /* where a run is stopped */
    bool judges_time;   /* by time_limit.h, and not by one run */
    bool cuts;          /* tests that can be cut get a tenth of their steps */
    bool small_only;
    guint stride;       /* of the random tests, one in this many is run */
    const char *before; /* as in Test */
    bool brief;         /* small inputs are stopped at batch_brief_seconds */

    /* What batch_run found. */
    Trial *results;       /* one for each test; without an instance if it was not run */
    double small_seconds; /* the longest that a small input took to its end */
} Batch;

/* Makes room for the results, unless it has. */
void batch_open(Batch *batch);

/* Whether to go on. It gets the results one at a time, in the order of the tests. */
typedef bool BatchWatcher(void *context, const Trial *result);

/* Runs the tests that have no result yet, up to the one that stops it. What other threads found
 * beyond that is dropped, so the results are the same on any number of CPUs. */
bool batch_run(Batch *batch, const char *label, BatchWatcher *watch, void *context, GError **error);

/* A time that is ample for this input, going by those that ended. It keeps the many runs short
 * that are made only to learn more about a failure. */
double batch_brief_seconds(const Batch *batch, const Instance *instance);

static inline TimeLimit batch_time_limit(const Batch *batch) {
    return (TimeLimit){batch->cpu_seconds, test_set_largest_work(batch->tests)};
}

/* NULL if that test was not run. */
static inline Trial *batch_result(const Batch *batch, guint index) {
    return batch->results != NULL && batch->results[index].instance != NULL ? &batch->results[index]
                                                                            : NULL;
}

static inline const Test *batch_test(const Batch *batch, guint index) {
    return g_ptr_array_index(batch->tests, index);
}

void batch_clear(Batch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)
