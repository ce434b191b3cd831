#include "bench/core/base/pool.h"

#include "bench/core/base/progress.h"
#include "bench/core/base/scratch.h"

/* The threads are few, because each may be running a program that takes as much memory as a judge
 * allows. */
enum { MOST_THREADS = 4, LOOK_EVERY_US = 100000 };

typedef struct {
    PoolWork *work;
    void *context;
    guint count, started, finished, working;
    bool stopped;
    GError *error;
    guint failed; /* the piece whose error that is */
    GMutex lock;
    GCond thread_ended;
} Pool;

static _Thread_local bool in_pool;

static void take_pieces(Pool *pool) {
    g_mutex_lock(&pool->lock);
    while (!pool->stopped && pool->started < pool->count) {
        const guint index = pool->started++;
        GError *error = NULL;
        g_mutex_unlock(&pool->lock);
        const bool going = pool->work(pool->context, index, &error);
        g_mutex_lock(&pool->lock);
        pool->stopped |= !going;
        pool->finished++;
        if (error != NULL && (pool->error == NULL || index < pool->failed)) {
            g_clear_error(&pool->error);
            pool->failed = index;
            pool->error = g_steal_pointer(&error);
        }
        g_clear_error(&error);
    }
    g_mutex_unlock(&pool->lock);
}

static gpointer run_thread(gpointer context) {
    Pool *pool = context;
    in_pool = true;
    progress_mute_thread();
    take_pieces(pool);
    g_mutex_lock(&pool->lock);
    pool->working--;
    g_cond_signal(&pool->thread_ended);
    g_mutex_unlock(&pool->lock);
    return NULL;
}

static void run_threads(Pool *pool, const char *label) {
    GThread *threads[MOST_THREADS];
    guint started = 0;
    g_mutex_lock(&pool->lock);
    while (started < MIN(g_get_num_processors(), MOST_THREADS) &&
           (threads[started] = g_thread_try_new(NULL, run_thread, pool, &pool->error)) != NULL) {
        pool->working = ++started;
    }
    if (started > 0) {
        g_clear_error(&pool->error); /* fewer threads do the same work */
    }
    Progress progress = progress_start();
    while (pool->working > 0) {
        progress_show(&progress, (double)pool->finished / MAX(pool->count, 1), label);
        g_cond_wait_until(&pool->thread_ended, &pool->lock, g_get_monotonic_time() + LOOK_EVERY_US);
    }
    g_mutex_unlock(&pool->lock);
    progress_clear(&progress);
    for (guint i = 0; i < started; i++) {
        g_thread_join(threads[i]);
    }
}

bool pool_run(guint count, PoolWork *work, void *context, const char *label, GError **error) {
    if (!scratch_open(error)) {
        return false;
    }
    Pool pool = {.work = work, .context = context, .count = count};
    g_mutex_init(&pool.lock);
    g_cond_init(&pool.thread_ended);
    if (in_pool || count == 1) {
        take_pieces(&pool);
    } else {
        run_threads(&pool, label);
    }
    g_cond_clear(&pool.thread_ended);
    g_mutex_clear(&pool.lock);
    if (pool.error != NULL) {
        g_propagate_error(error, pool.error);
    }
    return pool.error == NULL;
}
