#include "bench/lab/analyze/compare.h"

#include <math.h>

#include "bench/core/base/sorting.h"
#include "bench/lab/analyze/consensus.h"
#include "bench/lab/analyze/ladder.h"
#include "bench/lab/analyze/lead.h"
#include "bench/lab/analyze/rounds.h"

/* align_time leaves a time alone if it would move by less than this share. Times are printed with
 * three digits, so such a change would hardly show. */
static const double AGREEING_GAP = 0.005;

/* Some contestants of a case: all, or those of one run. */
typedef struct {
    ContestantResult **members;
    guint count;
} ContestantGroup;

static void summarize_runs(ContestantResult *contestant) {
    double sum = 0;
    guint count = 0;
    contestant->slowest_ns = NAN;
    for (guint i = 0; contestant->timed && i < contestant->times->len; i++) {
        const RoundTime *round = contestant_round(contestant, i);
        if (!isnan(round->wall_ns)) {
            sum += round->mean_ns;
            count++;
            contestant->slowest_ns = fmax(contestant->slowest_ns, round->slowest_ns);
        }
    }
    contestant->mean_ns = count > 0 ? sum / count : NAN;
}

static void estimate_time(ContestantResult *contestant) {
    g_autoptr(GArray) times = contestant_times(contestant);
    contestant->timed = times->len > 0 && contestant->status == STATUS_OK;
    contestant->time = contestant->timed ? estimate_median((double *)times->data, times->len,
                                                           FAMILY_ERROR, contestant->prior)
                                         : ESTIMATE_NONE;
    contestant->median_ns = contestant->time.middle;
    summarize_runs(contestant);
    contestant->speedup = contestant->own_speedup = contestant->change = contestant->step =
        speedup_none;
    contestant->original = contestant->before = NULL;
}

static const ContestantResult *find_timed(ContestantGroup group, const char *name) {
    for (guint i = 0; name != NULL && i < group.count; i++) {
        if (group.members[i]->timed && strcmp(group.members[i]->name, name) == 0) {
            return group.members[i];
        }
    }
    return NULL;
}

static const ContestantResult *find_extreme(ContestantGroup group, bool slowest) {
    const ContestantResult *found = NULL;
    for (guint i = 0; i < group.count; i++) {
        const ContestantResult *contestant = group.members[i];
        if (!contestant->timed || contestant_is_yardstick(contestant)) {
            continue;
        }
        const bool is_slower = found != NULL && contestant->time.middle > found->time.middle;
        if (found == NULL || is_slower == slowest) {
            found = contestant;
        }
    }
    return found;
}

/* Where a case's own baseline has no time, as at large sizes, the slowest variant stands in. */
static const ContestantResult *choose_baseline(ContestantGroup group, const char *wanted,
                                               const char *own) {
    if (wanted != NULL) {
        const ContestantResult *named = find_timed(group, wanted);
        const bool means_quickest = named == NULL && strcmp(wanted, "fastest") == 0;
        return means_quickest ? find_extreme(group, false) : named;
    }
    const ContestantResult *found = find_timed(group, own);
    return found != NULL ? found : find_extreme(group, true);
}

static bool is_timed_change(const ContestantResult *twin) {
    return twin->role == ROLE_AGAINST && twin->timed && twin->original != NULL &&
           twin->original->timed;
}

/* The nearest rung below this one that has a time, or NULL. The rungs of a damaged file may form a
 * circle, so the search takes at most `most` steps. */
static const ContestantResult *timed_below(const ContestantResult *rung, guint most) {
    if (!rung->timed || !contestant_is_rung(rung)) {
        return NULL;
    }
    const ContestantResult *below = rung->original;
    for (guint i = 0; i < most && below != NULL; i++) {
        if (below->timed) {
            return below;
        }
        below = below->original;
    }
    return NULL;
}

/* Everyone is compared with the baseline, each twin from another build with its original, and each
 * rung of a ladder with the one before. */
static guint count_comparisons(ContestantGroup run, const ContestantResult *baseline) {
    guint comparisons = 0;
    for (guint i = 0; i < run.count; i++) {
        const ContestantResult *one = run.members[i];
        if (!one->timed || one == baseline) {
            continue;
        }
        comparisons++;
        if (is_timed_change(one) && one->original != baseline) {
            comparisons++;
        }
        if (one->before != NULL && one->before != baseline) {
            comparisons++;
        }
    }
    return MAX(comparisons, 1);
}

/* A run with --decide stops timing each contestant once its verdict is known. The contestants'
 * medians then cover different stretches of time, in which the machine's speed may have differed. A
 * paired ratio does not suffer from that, so the contestant's time is derived from its ratio and
 * the baseline's median. */
static void align_time(ContestantResult *contestant) {
    const double paired =
        contestant->baseline->median_ns / contestant->own_speedup.ratio_of_medians;
    const double factor = paired / contestant->median_ns;
    /* If both ran in all the same rounds, the contestant's own interval is reliable. A derived time
     * outside it then comes from the baseline's noise, and is not used. */
    const bool is_contradicted = contestant->times->len == contestant->baseline->times->len &&
                                 (paired < contestant->time.low || paired > contestant->time.high);
    if (fabs(factor - 1) > AGREEING_GAP && !is_contradicted) {
        contestant->time = estimate_scaled(contestant->time, factor);
    }
}

/* If a speed-up rests on the means, then one of the two has rare slow runs. That one is listed and
 * ranked by its mean, because its median would put it ahead of a rival that it is shown to lose
 * to. */
static void take_mean_as_time(ContestantResult *contestant) {
    const Speedup *speedup = &contestant->own_speedup;
    ContestantResult *uneven = speedup->ratio.middle < speedup->ratio_of_medians
                                   ? contestant
                                   : (ContestantResult *)contestant->baseline;
    uneven->time = (Estimate){uneven->mean_ns, NAN, NAN};
}

static void compare_within_run(ContestantGroup run, const ContestantResult *baseline) {
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run.count; i++) {
        g_hash_table_insert(by_name, (gpointer)run.members[i]->name, run.members[i]);
    }
    for (guint i = 0; i < run.count; i++) {
        run.members[i]->original = g_hash_table_lookup(by_name, run.members[i]->original_name);
    }
    for (guint i = 0; i < run.count; i++) {
        run.members[i]->before = timed_below(run.members[i], run.count);
    }
    const double error = FAMILY_ERROR / count_comparisons(run, baseline);
    for (guint i = 0; i < run.count; i++) {
        run.members[i]->error = error / run.members[i]->joint_cases;
        run.members[i]->baseline = baseline;
    }
    for (guint i = 0; i < run.count; i++) {
        ContestantResult *one = run.members[i];
        if (one->timed && baseline != NULL) {
            one->own_speedup = speedup_over(one, baseline);
            if (one == baseline) {
                one->own_speedup.verdict = VERDICT_BASELINE;
            }
            if (one->sequential) {
                align_time(one);
            }
            if (one->own_speedup.basis == BASIS_MEANS) {
                take_mean_as_time(one);
            }
        }
        if (one->role == ROLE_FLOOR && one != baseline) {
            one->own_speedup.verdict = VERDICT_NONE; /* it solves nothing, so it beats nothing */
        }
        if (one->before != NULL) {
            one->step = speedup_over(one, one->before);
        }
        if (is_timed_change(one)) {
            one->change = speedup_over(one->original, one);
        }
        if (is_timed_change(one) && g_str_has_suffix(one->name, "@against")) {
            ((ContestantResult *)one->original)->change = one->change;
        }
    }
}

static void set_against_baseline(ContestantResult *contestant, const ContestantResult *baseline) {
    contestant->unpaired = contestant->run != baseline->run;
    if (!contestant->unpaired) {
        contestant->speedup = contestant->own_speedup;
    } else if (contestant->timed) {
        contestant->speedup.ratio.middle = baseline->time.middle / contestant->time.middle;
        if (contestant->input_hash != baseline->input_hash) {
            contestant->note = "other inputs than the baseline's";
        }
    }
}

static gint by_run(gconstpointer a, gconstpointer b) {
    return smaller_first((*(const ContestantResult *const *)a)->run->number,
                         (*(const ContestantResult *const *)b)->run->number);
}

static gint fastest_first(gconstpointer a, gconstpointer b) {
    const ContestantResult *first = *(const ContestantResult *const *)a;
    const ContestantResult *second = *(const ContestantResult *const *)b;
    if ((first->role == ROLE_FLOOR) != (second->role == ROLE_FLOOR)) {
        return first->role == ROLE_FLOOR ? 1 : -1;
    }
    if (first->timed && second->timed && first->fails_elsewhere != second->fails_elsewhere) {
        return first->fails_elsewhere ? 1 : -1;
    }
    const double one = first->timed ? first->time.middle : INFINITY;
    const double other = second->timed ? second->time.middle : INFINITY;
    if (one != other) {
        return smaller_first(one, other);
    }
    return strcmp(first->name, second->name);
}

/* The members that are of the same run as the one at `first`. `all` must be sorted by run. */
static ContestantGroup run_from(ContestantGroup all, guint first) {
    guint end = first + 1;
    while (end < all.count && all.members[end]->run == all.members[first]->run) {
        end++;
    }
    return (ContestantGroup){all.members + first, end - first};
}

bool case_compare(CaseResult *case_result, const char *baseline, KnownVariant *known,
                  GError **error) {
    const ContestantGroup all = {(ContestantResult **)case_result->contestants->pdata,
                                 case_result->contestants->len};
    if (!case_tidy_rounds(case_result, error)) {
        return false;
    }
    for (guint i = 0; i < all.count; i++) {
        estimate_time(all.members[i]);
    }
    const char *own = *case_result->named_baseline != '\0' ? case_result->named_baseline
                                                           : known(case_result->problem, 0);
    case_result->wanted_baseline = baseline != NULL ? baseline : own;
    const ContestantResult *chosen = case_result->baseline = choose_baseline(all, baseline, own);
    g_ptr_array_sort(case_result->contestants, by_run);
    for (guint first = 0; first < all.count;) {
        const ContestantGroup run = run_from(all, first);
        const bool has_chosen = chosen != NULL && chosen->run == run.members[0]->run;
        compare_within_run(run, has_chosen ? chosen : choose_baseline(run, baseline, own));
        first += run.count;
    }
    for (guint i = 0; chosen != NULL && i < all.count; i++) {
        case_result->cells = chosen->cells;
        case_result->steps = chosen->steps;
        set_against_baseline(all.members[i], chosen);
    }
    g_ptr_array_sort(case_result->contestants, fastest_first);
    return true;
}

static bool refuse_baseline(const Results *results, const char *baseline, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) names = g_string_new("baseline, fastest");
    for (guint c = 0; c < results->cases->len; c++) {
        for (guint i = 0; i < results_case(results, c)->contestants->len && names->len < 1000;
             i++) {
            const ContestantResult *contestant = case_contestant(results_case(results, c), i);
            if (contestant->timed && g_hash_table_add(seen, (gpointer)contestant->name)) {
                g_string_append_printf(names, ", %s", contestant->name);
            }
        }
    }
    return failure(error, EXIT_USAGE, "no workload has a time for '%s'; choose from: %s", baseline,
                   names->str);
}

/* Whether a failure in one case also bars this code from winning the others. A wrong answer does,
 * and so does a crash of a user's code. A built-in variant's crash does not: it may have run out of
 * memory at a large size, which says nothing of the smaller ones. */
static bool discredits(const ContestantResult *one) {
    return one->status == STATUS_WRONG ||
           (one->status == STATUS_CRASH && (one->role == ROLE_PROGRAM || one->role == ROLE_SOLVER));
}

static char *code_key(const CaseResult *case_result, const ContestantResult *one) {
    return g_strdup_printf("%u %s %s", one->run->number, case_result->problem, one->name);
}

static void flag_failures_elsewhere(Results *results) {
    g_autoptr(GHashTable) notes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint c = 0; c < results->cases->len; c++) {
        const CaseResult *case_result = results_case(results, c);
        for (guint i = 0; i < case_result->contestants->len; i++) {
            const ContestantResult *one = case_contestant(case_result, i);
            if (discredits(one)) {
                g_autofree char *note =
                    g_strdup_printf("%s on %s", one->status == STATUS_WRONG ? "wrong" : "crashes",
                                    case_result->workload);
                g_hash_table_insert(notes, code_key(case_result, one),
                                    g_string_chunk_insert_const(results->texts, note));
            }
        }
    }
    for (guint c = 0; c < results->cases->len && g_hash_table_size(notes) > 0; c++) {
        const CaseResult *case_result = results_case(results, c);
        for (guint i = 0; i < case_result->contestants->len; i++) {
            ContestantResult *one = case_contestant(case_result, i);
            g_autofree char *key = code_key(case_result, one);
            one->fails_elsewhere = one->status == STATUS_OK && g_hash_table_contains(notes, key);
            if (one->fails_elsewhere) {
                one->note = g_hash_table_lookup(notes, key);
            }
        }
    }
}

bool results_compare(Results *results, const char *baseline, GError **error) {
    if (results->cases->len == 0) {
        return failure(error, EXIT_USAGE, "the results have no rows");
    }
    if (g_strcmp0(baseline, "baseline") == 0) {
        baseline = NULL;
    }
    flag_failures_elsewhere(results);
    guint kept = 0;
    for (guint c = 0; c < results->cases->len; c++) {
        CaseResult *case_result = results_case(results, c);
        if (!case_compare(case_result, baseline, results->known, error)) {
            return false;
        }
        case_result->lead = lead_find(case_result);
        if (case_result->baseline != NULL || baseline == NULL) {
            results->cases->pdata[c] = results->cases->pdata[kept];
            results->cases->pdata[kept++] = case_result;
        }
    }
    if (kept == 0) {
        return refuse_baseline(results, baseline, error);
    }
    while (results->cases->len > kept) {
        g_ptr_array_add(results->left_out,
                        g_ptr_array_steal_index(results->cases, results->cases->len - 1));
    }
    consensus_find_all(results);
    return true;
}
