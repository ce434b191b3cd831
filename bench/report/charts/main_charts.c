#include "bench/report/charts/main_charts.h"

#include "bench/lab/analyze/best_cases.h"
#include "bench/lab/analyze/ladder.h"

/* What a chart could be the main figure of, as a new string; or NULL. */
static char *topic_of(const Chart *chart) {
    if (chart->kind == CHART_QUESTION) {
        return g_strconcat("question\n", chart->question->text, NULL);
    }
    const CaseResult *first = series_case(chart->series, 0);
    if (*first->question != '\0') {
        return chart->kind == CHART_LADDER ? g_strconcat("question\n", first->question, NULL)
                                           : NULL;
    }
    if (chart->kind == CHART_CURVES || chart->kind == CHART_LADDER) {
        return g_strjoin("\n", "workload", first->problem, chart->series->workload, NULL);
    }
    if (chart->kind == CHART_SPEEDUP && chart->cases->len == 1 &&
        !case_is_ladder(g_ptr_array_index(chart->cases, 0))) {
        return g_strconcat("problem\n", first->problem, NULL);
    }
    return NULL;
}

static bool shows_any(const Chart *chart, GPtrArray *cases) {
    for (guint i = 0; i < chart->cases->len; i++) {
        if (g_ptr_array_find(cases, g_ptr_array_index(chart->cases, i), NULL)) {
            return true;
        }
    }
    return false;
}

/* Why a chart should stand for its topic. Each reason outweighs all that come before it. */
enum {
    SHOWS_BEST_CASE = 1 << 0,
    WINNER_CHANGES = 1 << 1,
    HAS_KERNEL_TIMER = 1 << 2,
    TIMES_WHOLE_SOLVES = 1 << 3,
    ANSWERS_QUESTION = 1 << 4,
};

static uint32_t reasons_for(const Chart *chart, GPtrArray *best_cases) {
    if (chart->kind == CHART_QUESTION) {
        return ANSWERS_QUESTION;
    }
    const CaseResult *first = series_case(chart->series, 0);
    uint32_t reasons = 0;
    if (shows_any(chart, best_cases)) {
        reasons |= SHOWS_BEST_CASE;
    }
    if (chart->series->winner_changes) {
        reasons |= WINNER_CHANGES;
    }
    if (first->timer == TIMER_KERNEL) {
        reasons |= HAS_KERNEL_TIMER;
    }
    if (first->phase.kind == PHASE_TOTAL) {
        reasons |= TIMES_WHOLE_SOLVES;
    }
    return reasons;
}

void charts_choose_main(const Results *results, const Gallery *gallery, GHashTable *chosen) {
    g_autoptr(GPtrArray) best_cases = best_cases_list(results);
    g_autoptr(GHashTable) by_topic = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) swept = g_hash_table_new(NULL, NULL);
    for (guint c = 0; c < gallery->charts->len; c++) {
        Chart *chart = g_ptr_array_index(gallery->charts, c);
        g_autofree char *topic = topic_of(chart);
        if (topic == NULL) {
            continue;
        }
        const Chart *held = g_hash_table_lookup(by_topic, topic);
        /* Of equals the later wins, which in a sweep has the larger values. */
        if (held == NULL || reasons_for(chart, best_cases) >= reasons_for(held, best_cases)) {
            g_hash_table_insert(by_topic, g_steal_pointer(&topic), chart);
        }
        if (chart->kind == CHART_CURVES) {
            g_hash_table_add(swept, (gpointer)series_case(chart->series, 0)->problem);
        }
    }
    g_autoptr(GList) charts = g_hash_table_get_values(by_topic);
    for (const GList *item = charts; item != NULL; item = item->next) {
        const Chart *chart = item->data;
        /* Beside a sweep, a lesser case such as a saved sample would misrepresent its problem. */
        const bool is_lesser = chart->kind == CHART_SPEEDUP && !shows_any(chart, best_cases) &&
                               g_hash_table_contains(swept, series_case(chart->series, 0)->problem);
        if (!is_lesser) {
            g_hash_table_add(chosen, item->data);
        }
    }
    /* As when only a floor of a question has a time. */
    if (g_hash_table_size(chosen) == 0 && gallery->charts->len > 0) {
        g_hash_table_add(chosen, g_ptr_array_index(gallery->charts, 0));
    }
}
