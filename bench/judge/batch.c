#include "bench/judge/batch.h"

#include <math.h>

#include "bench/support/pool.h"

/* An input of this much work gets the whole time limit even in a brief run. */
static const double FULL_WORK = 400000;

typedef struct {
    Batch *batch;
    BatchWatcher *watch;
    void *context;
    GMutex lock; /* for the batch's times, and the watcher */
} Gathering;

double batch_brief_seconds(const Batch *batch, const Instance *instance) {
    const bool starts_slowly = batch->subject->language->allowance.extra_seconds > 0;
    const double usual = batch->small_seconds > 0 ? batch->small_seconds : 0.2 * starts_slowly;
    return fmin(batch->cpu_seconds,
                0.03 + 3 * usual +
                    batch->cpu_seconds * (double)instance_work(instance) / FULL_WORK);
}

static bool run_one(void *context, guint index, GError **error) {
    Gathering *gathering = context;
    Batch *batch = gathering->batch;
    Test test = *batch_test(batch, index);
    const bool large = instance_is_large(test.instance);
    if (batch_result(batch, index) != NULL || (large && batch->large_seconds == 0) ||
        (test.kind == TEST_RANDOM && index % MAX(batch->stride, 1) != 0)) {
        return true;
    }
    g_mutex_lock(&gathering->lock);
    const bool cut = large && test.kind != TEST_ESSENTIAL &&
                     batch->spent_seconds > batch->large_seconds &&
                     !test.instance->problem->ends_by_itself;
    const double seconds =
        batch->brief && !large ? batch_brief_seconds(batch, test.instance) : batch->cpu_seconds;
    g_mutex_unlock(&gathering->lock);

    g_autoptr(Instance) shortened = cut ? instance_copy(test.instance) : NULL;
    if (cut) {
        shortened->steps = (shortened->steps + 9) / 10;
        test = (Test){.instance = shortened};
    }
    test.before = batch->before;
    TestResult *result = &batch->results[index];
    if (!test_run(batch->subject, seconds, &test, result, error)) {
        return false;
    }

    g_mutex_lock(&gathering->lock);
    batch->spent_seconds += large ? test_result_seconds(result) : 0;
    if (!large && test_result_ended_by_itself(result)) {
        batch->small_seconds = fmax(batch->small_seconds, test_result_seconds(result));
    }
    const bool going = gathering->watch(gathering->context, result);
    g_mutex_unlock(&gathering->lock);
    return going;
}

void batch_open(Batch *batch) {
    if (batch->results == NULL) {
        batch->results = g_new0(TestResult, batch->tests->len);
    }
}

bool batch_run(Batch *batch, const char *label, BatchWatcher *watch, void *context,
               GError **error) {
    Gathering gathering = {.batch = batch, .watch = watch, .context = context};
    batch_open(batch);
    g_mutex_init(&gathering.lock);
    const bool ran = pool_run(batch->tests->len, run_one, &gathering, label, error);
    g_mutex_clear(&gathering.lock);
    return ran;
}

void batch_clear(Batch *batch) {
    for (guint i = 0; batch->results != NULL && i < batch->tests->len; i++) {
        test_result_clear(&batch->results[i]);
    }
    g_clear_pointer(&batch->results, g_free);
}
