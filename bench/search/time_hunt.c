/* Hill climbing under noise. One reading of each of a batch of changed inputs only picks the
 * challenger. That replaces the best only if it then wins a sequential sign test on new readings,
 * taken in pairs with the best. So a lucky reading costs some time, and never the best input. */
#include "bench/search/time_hunt.h"

#include <math.h>

#include "bench/analyze/statistics.h"
#include "bench/search/stopwatch.h"
#include "bench/support/cpu.h"
#include "bench/support/format.h"
#include "bench/support/interrupt.h"
#include "bench/support/progress.h"

enum {
    LARGEST_BATCH = 32,
    SMALLEST_BATCH = 3,
    MOST_PAIRS = 64,
    MOST_MUTATIONS = 8,
    FRESH_PERCENT = 15
};

static const double BATCH_NS = 20e6; /* of readings */
static const double CHALLENGE_ERROR = 0.01;

typedef struct {
    Hunt *hunt;
    Stopwatch stopwatch;
    Random random;
    Progress progress;
} Search;

static bool is_over(const Search *search) {
    return interrupt_seen() || clock_seconds() - search->progress.started > search->hunt->seconds ||
           !outcome_ok(&search->stopwatch.outcome);
}

static Instance *generate(Search *search, uint32_t family) {
    const Hunt *hunt = search->hunt;
    return instance_required(family_generate(&hunt->problem->families[family % hunt_families(hunt)],
                                             hunt->size, hunt->steps, &search->random));
}

/* The search starts from the saved inputs of its shape, and one of each family. */
static void add_starts(Search *search, GPtrArray *batch) {
    const Hunt *hunt = search->hunt;
    g_autoptr(GPtrArray) paths = instance_saved_paths(hunt->problem);
    for (guint i = 0; i < paths->len && batch->len < LARGEST_BATCH; i++) {
        g_autoptr(Instance) saved = instance_load(hunt->problem, g_ptr_array_index(paths, i), NULL);
        if (saved != NULL && saved->size == hunt->size && saved->steps == hunt->steps &&
            instance_within_judge(saved)) {
            g_ptr_array_add(batch, g_steal_pointer(&saved));
        }
    }
    for (uint32_t family = 0; hunt->problem->families[family].name != NULL; family++) {
        g_ptr_array_add(batch, generate(search, family));
    }
}

static void add_changes(Search *search, GPtrArray *batch) {
    const Hunt *hunt = search->hunt;
    const double count =
        fmin(fmax(BATCH_NS / (double)hunt->best_value, SMALLEST_BATCH), LARGEST_BATCH);
    g_ptr_array_add(batch, instance_copy(hunt->best));
    while (batch->len <= count && hunt->tries + batch->len <= hunt->most_tries) {
        const bool fresh = random_percent(&search->random, FRESH_PERCENT);
        g_ptr_array_add(batch, fresh ? generate(search, (uint32_t)random_next(&search->random))
                                     : hunt_mutated(hunt->best, MOST_MUTATIONS, &search->random));
    }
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
        const Estimate estimate = estimate_median(logs, pairs, CHALLENGE_ERROR, true);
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
    const guint first = hunt->best != NULL;
    guint slowest = first;
    double longest = 0;
    bool going = stopwatch_open(&search->stopwatch, batch, error);
    for (guint i = 0; going && i < batch->len && (i == 0 || !is_over(search)); i++) {
        double taken = 0;
        going = stopwatch_read(&search->stopwatch, i, &taken, error);
        hunt->tries += i >= first;
        slowest = i >= first && taken > longest ? i : slowest;
        longest = i >= first ? fmax(longest, taken) : longest;
    }
    bool won = hunt->best == NULL;
    going = going && (won || longest == 0 || challenge(search, slowest, &longest, &won, error)) &&
            (!won || stopwatch_check(&search->stopwatch, slowest, error));
    const bool failed = !outcome_ok(&search->stopwatch.outcome);
    if (going && (won || failed)) {
        gridlab_instance_free(hunt->best);
        hunt->best =
            instance_copy(g_ptr_array_index(batch, failed ? search->stopwatch.last : slowest));
        hunt->best_value = (uint64_t)fmax(longest, 1);
    }
    stopwatch_close(&search->stopwatch);
    return going;
}

bool time_hunt_run(Hunt *hunt, const Subject *subject, Phase phase, Outcome *outcome,
                   GError **error) {
    g_autofree Search *search = g_new0(Search, 1);
    search->hunt = hunt;
    search->stopwatch.subject = subject;
    search->stopwatch.phase = phase;
    search->random = (Random){hunt->seed};
    search->progress = progress_start();
    g_autoptr(GError) cause = NULL;
    do {
        g_autoptr(GPtrArray) batch =
            g_ptr_array_new_with_free_func((GDestroyNotify)gridlab_instance_free);
        (hunt->best == NULL ? add_starts : add_changes)(search, batch);
        if (subject->threads == 1 &&
            (subject->language == NULL || !subject->language->has_threads)) {
            cpu_pin();
        }
        try_batch(search, batch, &cause);
        cpu_unpin();
        progress_show(&search->progress,
                      (clock_seconds() - search->progress.started) / hunt->seconds,
                      format_time((double)hunt->best_value).text);
    } while (cause == NULL && !is_over(search) && hunt->tries < hunt->most_tries);
    progress_clear(&search->progress);
    *outcome = interrupt_seen() ? (Outcome){OUTCOME_OK, ""} : search->stopwatch.outcome;
    if (cause != NULL && !(interrupt_seen() && hunt->best != NULL)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    return true;
}
