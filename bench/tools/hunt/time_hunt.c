/* Hill climbing under noise. One reading of each of a batch of changed inputs only picks the
 * challenger. That replaces the best only if it then wins a sequential sign test on new readings,
 * taken in pairs with the best. So a lucky reading costs some time, and never the best input. */
#include "bench/tools/hunt/time_hunt.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/progress.h"
#include "bench/core/process/cpu.h"
#include "bench/lab/analyze/statistics.h"
#include "bench/tools/hunt/stopwatch.h"

enum { LARGEST_BATCH = 32, SMALLEST_BATCH = 3, MOST_PAIRS = 64 };

static const double BATCH_NS = 20e6; /* the time that a batch's readings should take */
static const double CHALLENGE_ERROR = 0.01;

typedef struct {
    Hunt *hunt;
    Test *best;
    Stopwatch stopwatch;
    Random random;
    Progress progress;
} Search;

static bool is_over(const Search *search) {
    return interrupt_seen() || clock_seconds() - search->progress.started > search->hunt->seconds ||
           !outcome_ok(&search->stopwatch.outcome);
}

/* The first batch has the search's starting inputs. Each later one has the best input so far, and
 * then changed inputs to challenge it. */
static bool fill_batch(Search *search, GPtrArray *batch, GError **error) {
    Hunt *hunt = search->hunt;
    if (search->best == NULL) {
        return hunt->search->add_starts(hunt->search, LARGEST_BATCH, &search->random, batch, error);
    }
    const double count =
        fmin(fmax(BATCH_NS / (double)hunt->best_value, SMALLEST_BATCH), LARGEST_BATCH);
    g_ptr_array_add(batch, test_ref(search->best));
    bool going = true;
    while (going && batch->len <= count && hunt->tries + batch->len <= hunt->most_tries &&
           !is_over(search)) {
        const guint before = batch->len;
        going = hunt->search->add_change(hunt->search, search->best, &search->random, batch, error);
        if (batch->len == before) {
            hunt->tries++; /* An invalid change counts, or a run of them would never end. */
        }
    }
    return going;
}

/* Whether input `challenger` is shown to take longer than input 0. It gives up early on one that
 * is behind, which can only lose a true improvement and never admit a false one. */
static bool challenge(Search *search, guint challenger, double *nanoseconds, bool *won,
                      GError **error) {
    double logs[MOST_PAIRS];
    double times[MOST_PAIRS];
    for (size_t pairs = 1; pairs <= MOST_PAIRS && !*won && !is_over(search); pairs++) {
        double taken[2];
        for (guint turn = 0; turn < 2; turn++) {
            const guint side = (turn + (guint)pairs) % 2;
            if (!stopwatch_read(&search->stopwatch, side * challenger, &taken[side], error)) {
                return false;
            }
        }
        logs[pairs - 1] = log(taken[1] / taken[0]);
        times[pairs - 1] = taken[1];
        const Estimate estimate = estimate_median(logs, pairs, CHALLENGE_ERROR, USUAL_PRIOR);
        *nanoseconds = median(times, pairs);
        *won = estimate.low > 0;
        if (pairs >= 2 && estimate.middle <= 0) {
            break;
        }
    }
    return true;
}

static bool try_batch(Search *search, GPtrArray *batch, GError **error) {
    Hunt *hunt = search->hunt;
    const guint first = search->best != NULL ? 1 : 0;
    guint slowest = first;
    double longest = 0;
    bool going = stopwatch_open(&search->stopwatch, batch, error);
    for (guint i = 0; going && i < batch->len && (i == 0 || !is_over(search)); i++) {
        double taken = 0;
        going = stopwatch_read(&search->stopwatch, i, &taken, error);
        if (i < first) {
            continue;
        }
        hunt->tries++;
        if (taken > longest) {
            slowest = i;
            longest = taken;
        }
    }
    bool won = search->best == NULL;
    if (going && !won && longest > 0) {
        going = challenge(search, slowest, &longest, &won, error);
    }
    going = going && stopwatch_collect(&search->stopwatch, error);
    if (going && won) {
        going = stopwatch_check(&search->stopwatch, slowest, error);
    }
    const bool failed = !outcome_ok(&search->stopwatch.outcome);
    if (going && (won || failed)) {
        g_clear_pointer(&search->best, test_unref);
        search->best =
            test_ref(g_ptr_array_index(batch, failed ? search->stopwatch.last : slowest));
        hunt->best_value = (uint64_t)fmax(longest, 1);
    }
    stopwatch_close(&search->stopwatch);
    return going;
}

bool time_hunt_run(Hunt *hunt, const Subject *subject, Outcome *outcome, GError **error) {
    g_autofree Search *search = g_new0(Search, 1);
    search->hunt = hunt;
    search->stopwatch.task = hunt->task;
    search->stopwatch.subject = subject;
    search->stopwatch.phase = hunt->phase;
    search->random = (Random){hunt->seed};
    search->progress = progress_start();
    g_autoptr(GError) cause = NULL;
    do {
        g_autoptr(GPtrArray) batch = tests_new();
        if (!fill_batch(search, batch, &cause)) {
            break;
        }
        if (subject->threads == 1 &&
            (subject->language == NULL || !subject->language->has_threads)) {
            cpu_pin(0, cpu_present());
        }
        try_batch(search, batch, &cause);
        cpu_unpin();
        progress_show(&search->progress,
                      (clock_seconds() - search->progress.started) / hunt->seconds,
                      format_time((double)hunt->best_value).text);
    } while (cause == NULL && !is_over(search) && hunt->tries < hunt->most_tries);
    progress_clear(&search->progress);
    *outcome = interrupt_seen() ? (Outcome){OUTCOME_OK, ""} : search->stopwatch.outcome;
    hunt->best = search->best;
    if (cause != NULL && !(interrupt_seen() && hunt->best != NULL)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    return true;
}
