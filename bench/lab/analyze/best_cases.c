#include "bench/lab/analyze/best_cases.h"

#include "bench/lab/analyze/series.h"
#include "bench/lab/analyze/speedup.h"

static guint count_rivals(const CaseResult *case_result) {
    guint rivals = 0;
    for (guint i = 0; i < case_result->contestants->len; i++) {
        if (contestant_competes(case_contestant(case_result, i))) {
            rivals++;
        }
    }
    return rivals;
}

/* Whether the case times whole solves of several contestants. The case of a question does not
 * count, because it races only the question's own sides. */
static bool is_open_race(const CaseResult *case_result) {
    return *case_result->question == '\0' && case_result->phase.kind == PHASE_TOTAL &&
           case_is_first_build(case_result) && count_rivals(case_result) > 1;
}

static bool is_better(const CaseResult *candidate, const CaseResult *held) {
    if (candidate->timer != held->timer) {
        return candidate->timer == TIMER_KERNEL;
    }
    if (count_rivals(candidate) != count_rivals(held)) {
        return count_rivals(candidate) > count_rivals(held);
    }
    /* A case without a size, such as a saved sample, counts as the smallest. */
    return fmax(dimension_number(DIMENSION_SIZE, candidate), 0) >
           fmax(dimension_number(DIMENSION_SIZE, held), 0);
}

/* If a problem's winner depends on a parameter, then no single case can show which is the
 * fastest. */
static void remove_split_problems(const Results *results, GHashTable *best) {
    g_autoptr(GPtrArray) all = series_list(results);
    for (guint s = 0; s < all->len; s++) {
        const Series *series = g_ptr_array_index(all, s);
        const CaseResult *first = series_case(series, 0);
        if (series->winner_changes && !dimension_is_size(series->along) && is_open_race(first)) {
            g_hash_table_remove(best, first->problem);
        }
    }
}

GPtrArray *best_cases_list(const Results *results) {
    g_autoptr(GHashTable) best = g_hash_table_new(NULL, NULL);
    for (guint c = 0; c < results->cases->len; c++) {
        CaseResult *case_result = results_case(results, c);
        const CaseResult *held = g_hash_table_lookup(best, case_result->problem);
        if (is_open_race(case_result) && (held == NULL || is_better(case_result, held))) {
            g_hash_table_insert(best, (gpointer)case_result->problem, case_result);
        }
    }
    remove_split_problems(results, best);
    GPtrArray *cases = g_ptr_array_new();
    for (guint c = 0; c < results->cases->len; c++) {
        CaseResult *case_result = results_case(results, c);
        if (g_hash_table_lookup(best, case_result->problem) == case_result) {
            g_ptr_array_add(cases, case_result);
        }
    }
    return cases;
}

/* The speed-up of the case's leader over the contestant of that name, or 0 unless the leader is
 * shown to be faster. */
static double shown_lead_over(const CaseResult *case_result, const char *name) {
    if (case_has_setups(case_result)) {
        const ContestantResult *winner = case_result->consensus->winner;
        const bool always_wins = case_result->consensus->agreement != AGREEMENT_DEPENDS &&
                                 winner != NULL && winner->name == name;
        return winner == NULL || always_wins ? 0 : case_result->consensus->lead.most;
    }
    for (guint i = 0; case_result->lead.ahead_count > 0 && i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (one->name == name && contestant_competes(one)) {
            const Speedup speedup = speedup_over(case_result->lead.ahead[0], one);
            return speedup.verdict == VERDICT_FASTER ? speedup.ratio.middle : 0;
        }
    }
    return 0;
}

const CaseResult *best_case_exception(const Results *results, const CaseResult *best) {
    const ContestantResult *winner = case_winner(best);
    const CaseResult *exception = NULL;
    double widest = 0;
    for (guint c = 0; winner != NULL && c < results->cases->len; c++) {
        const CaseResult *other = results_case(results, c);
        const bool is_same_sweep = *other->series != '\0' && other->series == best->series;
        if (other->problem != best->problem || other->timer != best->timer || is_same_sweep ||
            !is_open_race(other)) {
            continue;
        }
        const double lead = shown_lead_over(other, winner->name);
        if (lead > widest) {
            exception = other;
            widest = lead;
        }
    }
    return exception;
}
