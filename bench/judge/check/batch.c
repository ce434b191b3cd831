#include "bench/judge/check/batch.h"

#include <math.h>

#include "bench/core/base/pool.h"

/* An input of this much work gets the whole time limit even in a brief run. */
static const double FULL_WORK = 400000;

/* The start of an interpreter or a virtual machine, until a run has shown it. */
static const double SLOW_START_SECONDS = 0.2;

typedef struct {
    Batch *batch;
    TimeLimit limit;
    BatchWatcher *watch;
    void *context;
    GArray *chosen; /* the indices of the tests to run */
    GMutex lock;    /* for what follows, the batch's results and the watcher */
    Trial *waiting; /* one for each of `chosen`, until those before it are watched */
    guint watched;
    bool stopped;
} Gathering;

double batch_brief_seconds(const Batch *batch, const Instance *instance) {
    double usual = batch->small_seconds;
    if (usual == 0 && language_starts_slowly(batch->subject->language)) {
        usual = SLOW_START_SECONDS;
    }
    return fmin(batch->cpu_seconds,
                0.03 + 3 * usual +
                    batch->cpu_seconds * (double)instance_work(instance) / FULL_WORK);
}

static bool is_chosen(const Batch *batch, guint index) {
    const Test *test = batch_test(batch, index);
    if (batch_result(batch, index) != NULL ||
        (batch->small_only && instance_is_large(test->instance))) {
        return false;
    }
    return test->kind != TEST_RANDOM || index % MAX(batch->stride, 1) == 0;
}

static void watch_in_order(Gathering *gathering) {
    Batch *batch = gathering->batch;
    while (!gathering->stopped && gathering->watched < gathering->chosen->len &&
           gathering->waiting[gathering->watched].instance != NULL) {
        Trial *result =
            &batch->results[g_array_index(gathering->chosen, guint, gathering->watched)];
        trial_move(result, &gathering->waiting[gathering->watched++]);
        if (!instance_is_large(result->instance) && trial_ended_by_itself(result)) {
            batch->small_seconds = fmax(batch->small_seconds, trial_seconds(result));
        }
        gathering->stopped = !gathering->watch(gathering->context, result);
    }
}

static bool run_test(Gathering *gathering, const Test *test, Trial *result, GError **error) {
    const Batch *batch = gathering->batch;
    if (batch->judges_time) {
        return time_limit_run(batch->subject, gathering->limit, test, result, error);
    }
    double seconds = batch->cpu_seconds;
    if (batch->brief && !instance_is_large(test->instance)) {
        g_mutex_lock(&gathering->lock);
        seconds = batch_brief_seconds(batch, test->instance);
        g_mutex_unlock(&gathering->lock);
    }
    return trial_run(batch->subject, seconds, test, result, error);
}

static bool run_one(void *context, guint piece, GError **error) {
    Gathering *gathering = context;
    const Batch *batch = gathering->batch;
    Test test = *batch_test(batch, g_array_index(gathering->chosen, guint, piece));
    g_autoptr(Instance) shortened = NULL;
    if (batch->cuts && test_can_be_cut(&test)) {
        shortened = instance_copy(test.instance);
        shortened->steps = (shortened->steps + 9) / 10;
        test = (Test){.instance = shortened};
    }
    test.before = batch->before;
    g_auto(Trial) result = {0};
    if (!run_test(gathering, &test, &result, error)) {
        return false;
    }
    g_mutex_lock(&gathering->lock);
    trial_move(&gathering->waiting[piece], &result);
    watch_in_order(gathering);
    const bool going = !gathering->stopped;
    g_mutex_unlock(&gathering->lock);
    return going;
}

void batch_open(Batch *batch) {
    if (batch->results == NULL) {
        batch->results = g_new0(Trial, batch->tests->len);
    }
}

bool batch_run(Batch *batch, const char *label, BatchWatcher *watch, void *context,
               GError **error) {
    batch_open(batch);
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < batch->tests->len; i++) {
        if (is_chosen(batch, i)) {
            g_array_append_val(chosen, i);
        }
    }
    g_autofree Trial *waiting = g_new0(Trial, chosen->len);
    Gathering gathering = {.batch = batch,
                           .limit = batch_time_limit(batch),
                           .watch = watch,
                           .context = context,
                           .chosen = chosen,
                           .waiting = waiting};
    g_mutex_init(&gathering.lock);
    const bool ran = pool_run(chosen->len, run_one, &gathering, label, error);
    g_mutex_clear(&gathering.lock);
    for (guint i = 0; i < chosen->len; i++) {
        trial_clear(&waiting[i]);
    }
    return ran;
}

void batch_clear(Batch *batch) {
    for (guint i = 0; batch->results != NULL && i < batch->tests->len; i++) {
        trial_clear(&batch->results[i]);
    }
    g_clear_pointer(&batch->results, g_free);
}
