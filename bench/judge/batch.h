/* A subject's results on a test set, which are gathered several at a time. */
#pragma once

#include "bench/judge/test_run.h"

typedef struct {
    const Subject *subject;
    const GPtrArray *tests;
    double cpu_seconds; /* where a run is stopped */
    /* Once the large inputs have taken this long, those that are not essential get a tenth of their
     * steps. At 0 the large inputs are left out. */
    double large_seconds;
    guint stride;       /* of the random tests, one in this many is run */
    const char *before; /* as in Test */
    bool brief;         /* small inputs are stopped at batch_brief_seconds */

    /* What batch_run found. */
    TestResult *results;  /* one for each test; without an instance if it was not run */
    double spent_seconds; /* on large inputs */
    double small_seconds; /* the longest that a small input took to its end */
} Batch;

/* Makes room for the results, unless it has. */
void batch_open(Batch *batch);

/* Whether to go on. It is never called by two threads at once. */
typedef bool BatchWatcher(void *context, const TestResult *result);

/* Runs the tests that have no result yet, in order. A few may end after the one that stops it. */
bool batch_run(Batch *batch, const char *label, BatchWatcher *watch, void *context, GError **error);

/* A time that is ample for this input, going by those that ended. It keeps the many runs short
 * that are made only to learn more about a failure. */
double batch_brief_seconds(const Batch *batch, const Instance *instance);

/* NULL if that test was not run. */
static inline TestResult *batch_result(const Batch *batch, guint index) {
    return batch->results != NULL && batch->results[index].instance != NULL ? &batch->results[index]
                                                                            : NULL;
}

static inline const Test *batch_test(const Batch *batch, guint index) {
    return g_ptr_array_index(batch->tests, index);
}

void batch_clear(Batch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)
