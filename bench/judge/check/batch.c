#include "bench/judge/check/batch.h"

#include "bench/core/base/pool.h"

/* What a thread has found on one test. It waits here until all earlier tests have been watched. */
typedef struct {
    guint index; /* of the test */
    bool is_done;
    Trial trial;
    GError *error;
} PendingTrial;

typedef struct {
    Batch *batch;
    GArray *slots; /* of PendingTrial, one for each test that is to run */
    /* The lock guards the fields below, each slot's `is_done`, and the batch's trials and
     * watcher. */
    GMutex lock;
    guint watched; /* how many slots the watcher has come to */
    bool is_stopped;
    GError *error;
} Gathering;

bool batch_run_by_rule(const Batch *batch, const Test *test, Trial *trial, GError **error) {
    return time_limit_run(batch->task, batch->subject, test, batch->limit, trial, error);
}

bool batch_run_once(const Batch *batch, const Test *test, Trial *trial, GError **error) {
    return trial_run(batch->task, batch->subject, test, batch->limit.stop_seconds, trial, error);
}

void batch_put(Batch *batch, guint index, Trial *trial) {
    if (batch->trials == NULL) {
        batch->trials = g_new0(Trial, batch->tests->len);
    }
    trial_move(&batch->trials[index], trial);
}

static void watch_in_order(Gathering *gathering) {
    Batch *batch = gathering->batch;
    while (!gathering->is_stopped && gathering->watched < gathering->slots->len) {
        PendingTrial *slot = &g_array_index(gathering->slots, PendingTrial, gathering->watched);
        if (!slot->is_done) {
            return;
        }
        gathering->watched++;
        if (slot->error != NULL) {
            gathering->error = g_steal_pointer(&slot->error);
            gathering->is_stopped = true;
            return;
        }
        batch_put(batch, slot->index, &slot->trial);
        gathering->is_stopped = !batch->watch(batch->context, batch_trial(batch, slot->index));
    }
}

/* The pool starts the slots in order, so after an error it need start no more. Every earlier slot
 * is under way by then. The thread that finishes the last of those shows their trials to the
 * watcher, and so comes to the error. */
static bool fill_slot(void *context, guint number, GError **error G_GNUC_UNUSED) {
    Gathering *gathering = context;
    const Batch *batch = gathering->batch;
    PendingTrial *slot = &g_array_index(gathering->slots, PendingTrial, number);
    const bool ran =
        batch->run(batch, tests_at(batch->tests, slot->index), &slot->trial, &slot->error);
    g_mutex_lock(&gathering->lock);
    slot->is_done = true;
    watch_in_order(gathering);
    const bool goes_on = ran && !gathering->is_stopped;
    g_mutex_unlock(&gathering->lock);
    return goes_on;
}

static void clear_slot(gpointer item) {
    PendingTrial *slot = item;
    trial_clear(&slot->trial);
    g_clear_error(&slot->error);
}

bool batch_run(Batch *batch, const char *label, GError **error) {
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(PendingTrial));
    g_array_set_clear_func(slots, clear_slot);
    for (guint i = 0; i < batch->tests->len; i++) {
        if (batch_trial(batch, i) == NULL) {
            g_array_append_vals(slots, &(PendingTrial){.index = i}, 1);
        }
    }
    Gathering gathering = {.batch = batch, .slots = slots};
    g_mutex_init(&gathering.lock);
    const bool started = pool_run(slots->len, fill_slot, &gathering, label, error);
    g_mutex_clear(&gathering.lock);
    if (gathering.error != NULL) {
        g_propagate_error(error, gathering.error);
        return false;
    }
    return started;
}

void batch_clear(Batch *batch) {
    for (guint i = 0; batch->trials != NULL && i < batch->tests->len; i++) {
        trial_clear(&batch->trials[i]);
    }
    g_clear_pointer(&batch->trials, g_free);
}
