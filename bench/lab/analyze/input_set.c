#include "bench/lab/analyze/input_set.h"

#include "bench/core/base/sorting.h"
#include "bench/lab/analyze/ladder.h"
#include "bench/lab/analyze/series.h"

static void free_set(gpointer item) {
    InputSet *set = item;
    g_ptr_array_unref(set->cases);
    g_ptr_array_unref(set->ranked);
    g_free(set);
}

/* The input of a simulation says little about its work, so only other inputs count as bytes. */
static double bytes_of(const CaseResult *case_result) {
    if (case_counts_bytes(case_result) && case_result->size > 0) {
        return case_result->size;
    }
    return case_result->cells >= 1 ? NAN : case_result->input_bytes;
}

double input_set_speed(const InputSet *set, guint index, const char *name, const char *setup) {
    const CaseResult *case_result = input_set_case(set, index);
    for (guint i = 0; i < case_result->consensus->setups->len; i++) {
        const Setup *candidate = consensus_setup(case_result->consensus, i);
        const ContestantResult *one = setup_contestant(candidate, name);
        if (candidate->label != setup || one == NULL || !one->timed) {
            continue;
        }
        return set->has_bytes
                   ? 1e9 * bytes_of(case_result) / one->time.middle
                   : setup_speedup(candidate, name, case_result->baseline->name).ratio.middle;
    }
    return NAN;
}

double input_set_mean(const InputSet *set, const char *name, const char *setup) {
    double sum = 0;
    for (guint i = 0; i < set->cases->len; i++) {
        sum += log(input_set_speed(set, i, name, setup));
    }
    return exp(sum / set->cases->len);
}

Span input_set_span(const InputSet *set, const char *name, const char *rival) {
    const Consensus *consensus = input_set_case(set, 0)->consensus;
    Span span = SPAN_EMPTY;
    for (guint i = 0; i < consensus->setups->len; i++) {
        const char *setup = consensus_setup(consensus, i)->label;
        span =
            span_with(span, input_set_mean(set, name, setup) / input_set_mean(set, rival, setup));
    }
    return span;
}

guint input_set_wins(const InputSet *set, const char *name) {
    guint wins = 0;
    for (guint i = 0; i < set->cases->len; i++) {
        const ContestantResult *winner = case_winner(input_set_case(set, i));
        wins += winner != NULL && winner->name == name;
    }
    return wins;
}

bool input_set_has_one_best(const InputSet *set) {
    for (guint i = 1; i < set->ranked->len; i++) {
        if (input_set_span(set, input_set_ranked(set, 0)->name, input_set_ranked(set, i)->name)
                .least < 1) {
            return false;
        }
    }
    return true;
}

/* The geometric mean over the setups too, so that their order does not matter. */
static double overall_mean(const InputSet *set, const ContestantResult *one) {
    const Consensus *consensus = input_set_case(set, 0)->consensus;
    double sum = 0;
    guint count = 0;
    for (guint i = 0; i < consensus->setups->len; i++) {
        const double mean = input_set_mean(set, one->name, consensus_setup(consensus, i)->label);
        sum += isnan(mean) ? 0 : log(mean);
        count += isnan(mean) ? 0 : 1;
    }
    return count > 0 ? exp(sum / count) : NAN;
}

static gint best_mean_first(gconstpointer a, gconstpointer b, gpointer means) {
    return smaller_first(*(const double *)g_hash_table_lookup(means, *(const gconstpointer *)b),
                         *(const double *)g_hash_table_lookup(means, *(const gconstpointer *)a));
}

static void rank(InputSet *set) {
    const CaseResult *first = input_set_case(set, 0);
    g_autoptr(GHashTable) means = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < first->contestants->len; i++) {
        ContestantResult *one = case_contestant(first, i);
        const double mean = contestant_competes(one) ? overall_mean(set, one) : NAN;
        if (!isnan(mean)) {
            g_ptr_array_add(set->ranked, one);
            g_hash_table_insert(means, one, g_memdup2(&mean, sizeof mean));
        }
    }
    g_ptr_array_sort_with_data(set->ranked, best_mean_first, means);
}

static bool is_one_input(const Series *series) {
    const CaseResult *first = series_case(series, 0);
    return series->cases->len == 1 && *first->question == '\0' && first->baseline != NULL &&
           first->phase.kind == PHASE_TOTAL && !first->baseline->timed_apart &&
           !case_is_ladder(first);
}

static gint by_text(gconstpointer a, gconstpointer b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Returns a text that is the same for the cases of one set. */
static char *key_of(const CaseResult *case_result) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < case_result->contestants->len; i++) {
        g_ptr_array_add(names, (gpointer)case_contestant(case_result, i)->name);
    }
    g_ptr_array_sort(names, by_text);
    g_ptr_array_add(names, NULL);
    g_autofree char *all = g_strjoinv("\n", (char **)names->pdata);
    return g_strdup_printf("%s\n%s\n%s\n%u\n%s", case_result->problem,
                           timer_names[case_result->timer], case_result->baseline->name,
                           case_result->baseline->run->number, all);
}

GPtrArray *input_sets_list(const Results *results) {
    GPtrArray *sets = g_ptr_array_new_with_free_func(free_set);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) all = series_list(results);
    for (guint s = 0; s < all->len; s++) {
        const CaseResult *case_result = series_case(g_ptr_array_index(all, s), 0);
        if (!is_one_input(g_ptr_array_index(all, s))) {
            continue;
        }
        char *key = key_of(case_result);
        InputSet *set = g_hash_table_lookup(by_key, key);
        if (set == NULL) {
            set = g_memdup2(&(InputSet){g_ptr_array_new(), g_ptr_array_new(), true}, sizeof *set);
            g_ptr_array_add(sets, set);
        }
        g_hash_table_insert(by_key, key, set);
        g_ptr_array_add(set->cases, (gpointer)case_result);
        set->has_bytes &= bytes_of(case_result) > 0;
    }
    for (guint i = sets->len; i-- > 0;) {
        InputSet *set = g_ptr_array_index(sets, i);
        if (set->cases->len > 1) {
            rank(set);
        }
        if (set->ranked->len == 0) {
            g_ptr_array_remove_index(sets, i);
        }
    }
    return sets;
}

const InputSet *input_set_of(const GPtrArray *sets, const CaseResult *case_result) {
    for (guint i = 0; i < sets->len; i++) {
        const InputSet *set = g_ptr_array_index(sets, i);
        if (g_ptr_array_find(set->cases, case_result, NULL)) {
            return set;
        }
    }
    return NULL;
}
