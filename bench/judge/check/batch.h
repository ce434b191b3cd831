/* The judge's one loop: a subject's trials on a list of tests. Several tests run at a time, but the
 * trials are handed on in the order of the list, so the result is the same on any number of CPUs.
 */
#pragma once

#include "bench/judge/check/time_limit.h"

typedef struct Batch Batch;

/* Makes the trial of one test. Several threads may be in it at once. */
typedef bool BatchRunner(const Batch *batch, const Test *test, Trial *trial, GError **error);

/* Sees each new trial, one at a time and in order, and says whether the batch is to go on. */
typedef bool BatchWatcher(void *context, const Trial *trial);

struct Batch {
    const Task *task;
    const Subject *subject;
    const GPtrArray *tests;
    TimeLimit limit;
    BatchRunner *run;
    BatchWatcher *watch;
    void *context; /* for `run` and `watch` */

    /* One for each test, which stays empty unless the test is run. The array starts as NULL. */
    Trial *trials;
};

/* The two plain runners. The first follows the rule of time_limit.h. The second makes one run,
 * which is too slow only if it reaches the limit's `stop_seconds`. */
BatchRunner batch_run_by_rule, batch_run_once;

/* Runs the tests that have no trial yet, until the watcher stops it. Whatever other threads have
 * found beyond that test is dropped, and so are their errors. `label` names the progress bar. */
bool batch_run(Batch *batch, const char *label, GError **error);

/* Moves in a trial that was made elsewhere. The watcher never sees it. */
void batch_put(Batch *batch, guint index, Trial *trial);

/* NULL if that test was not run. */
static inline Trial *batch_trial(const Batch *batch, guint index) {
    return batch->trials != NULL && batch->trials[index].test != NULL ? &batch->trials[index]
                                                                      : NULL;
}

void batch_clear(Batch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)
