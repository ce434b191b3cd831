#include "bench/report/charts/chart_choice.h"

#include "bench/lab/analyze/best_cases.h"
#include "bench/lab/analyze/ladder.h"

enum { LONGEST_LIST = 1000 };

/* NULL if the chart cannot be chosen in that way. */
static const char *name_of(const Chart *chart, ChooseBy by) {
    if (chart->kind == CHART_QUESTION) {
        return by == CHOOSE_QUESTION ? chart->question->text : NULL;
    }
    if (chart->kind == CHART_INPUTS) {
        return NULL;
    }
    if (by == CHOOSE_WORKLOAD) {
        return chart->series->workload;
    }
    const char *question = series_case(chart->series, 0)->question;
    return chart->kind == CHART_LADDER && *question != '\0' ? question : NULL;
}

static bool matches(const Chart *chart, ChooseBy by, const char *wanted) {
    const char *name = name_of(chart, by);
    if (name == NULL) {
        return false;
    }
    if (by == CHOOSE_QUESTION) {
        g_autofree char *whole = g_utf8_casefold(name, -1);
        g_autofree char *part = g_utf8_casefold(wanted, -1);
        return strstr(whole, part) != NULL;
    }
    bool found = strcmp(name, wanted) == 0;
    for (guint i = 0; i < chart->cases->len; i++) {
        const CaseResult *case_result = g_ptr_array_index(chart->cases, i);
        found |= strcmp(case_result->workload, wanted) == 0;
    }
    return found;
}

static bool refuse(const Gallery *gallery, ChooseBy by, const char *wanted, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint c = 0; c < gallery->charts->len && names->len < LONGEST_LIST; c++) {
        const char *name = name_of(g_ptr_array_index(gallery->charts, c), by);
        if (name != NULL && g_hash_table_add(seen, (gpointer)name)) {
            g_string_append_printf(names, "%s'%s'", names->len == 0 ? "; choose from: " : ", ",
                                   name);
        }
    }
    return failure(error, EXIT_USAGE, "no %s with a time matches '%s'%s",
                   by == CHOOSE_QUESTION ? "question" : "workload", wanted,
                   names->len > 0 ? names->str : "; these results have none");
}

bool charts_choose(const Gallery *gallery, ChooseBy by, GStrv wanted, GHashTable *chosen,
                   GError **error) {
    for (; wanted != NULL && *wanted != NULL; wanted++) {
        g_autofree char *printable = format_printable(*wanted, false);
        bool found = false;
        for (guint c = 0; c < gallery->charts->len; c++) {
            if (matches(g_ptr_array_index(gallery->charts, c), by, printable)) {
                g_hash_table_add(chosen, g_ptr_array_index(gallery->charts, c));
                found = true;
            }
        }
        if (!found) {
            return refuse(gallery, by, printable, error);
        }
    }
    return true;
}

static const CaseResult *first_case(const Chart *chart) {
    return chart->cases->len > 0 ? g_ptr_array_index(chart->cases, 0)
                                 : series_case(chart->series, 0);
}

/* A question's sweep over sizes gets a growth chart only if there is a growth to see. */
static bool shows_growth(const Series *series) {
    for (guint c = 0; dimension_is_size(series->along) && c < series->curves->len; c++) {
        if (series->cases->len > 2 && !isnan(series_curve_at(series, c)->exponent.middle)) {
            return true;
        }
    }
    return false;
}

/* The topic of which this chart could be the main one: a question, a workload or a problem. A new
 * string, or NULL if it has none. */
static char *topic_of(const Chart *chart) {
    if (chart->kind == CHART_QUESTION) {
        return g_strconcat("question\n", chart->question->text, NULL);
    }
    const CaseResult *first = first_case(chart);
    const bool has_question = *first->question != '\0';
    switch (chart->kind) {
    case CHART_LADDER:
    case CHART_HISTORY:
        return has_question
                   ? g_strconcat("question\n", first->question, NULL)
                   : g_strjoin("\n", "workload", first->problem, chart->series->workload, NULL);
    case CHART_CURVES:
        if (has_question) {
            return shows_growth(chart->series) ? g_strconcat("growth\n", first->question, NULL)
                                               : NULL;
        }
        return g_strjoin("\n", "workload", first->problem, chart->series->workload, NULL);
    case CHART_SPREAD:
        return case_is_of_programs(first) && chart->series->cases->len == 1
                   ? g_strconcat("spread\n", first->problem, NULL)
                   : NULL;
    case CHART_SPEEDUP:
        if (has_question || chart->cases->len > 1 || case_is_ladder(first)) {
            return NULL;
        }
        return g_strconcat("problem\n", first->problem, NULL);
    case CHART_INPUTS:
        return g_strconcat("problem\n", first->problem, NULL);
    default:
        return NULL;
    }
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
    SHOWS_SEVERAL_INPUTS = 1 << 2,
    HAS_KERNEL_TIMER = 1 << 3,
    TIMES_WHOLE_SOLVES = 1 << 4,
    ANSWERS_QUESTION = 1 << 5,
};

static uint32_t reasons_for(const Chart *chart, GPtrArray *best_cases) {
    if (chart->kind == CHART_QUESTION) {
        return ANSWERS_QUESTION;
    }
    const CaseResult *first = first_case(chart);
    uint32_t reasons = 0;
    if (shows_any(chart, best_cases)) {
        reasons |= SHOWS_BEST_CASE;
    }
    if (chart->kind == CHART_INPUTS) {
        reasons |= SHOWS_SEVERAL_INPUTS;
    } else if (chart->series->winner_changes) {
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

/* The time for each unit is the second figure of a chosen sweep, unless that asks a question. */
static void add_per_unit_charts(const Gallery *gallery, GHashTable *chosen) {
    g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);
    for (guint c = 0; c < gallery->charts->len; c++) {
        Chart *chart = g_ptr_array_index(gallery->charts, c);
        if (chart->kind == CHART_CURVES && g_hash_table_contains(chosen, chart) &&
            *first_case(chart)->question == '\0') {
            g_hash_table_add(drawn, (gpointer)chart->series);
        } else if (chart->kind == CHART_PER_UNIT && g_hash_table_contains(drawn, chart->series)) {
            g_hash_table_add(chosen, chart);
        }
    }
}

void charts_choose_main(const Results *results, const Gallery *gallery, GHashTable *chosen) {
    g_autoptr(GPtrArray) best_cases = best_cases_list(results);
    g_autoptr(GHashTable) by_topic = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) swept = g_hash_table_new(NULL, NULL);
    for (guint c = 0; c < gallery->charts->len; c++) {
        Chart *chart = g_ptr_array_index(gallery->charts, c);
        g_autofree char *topic = topic_of(chart);
        if (chart->kind == CHART_TREND) {
            g_hash_table_add(chosen, chart);
        }
        if (topic == NULL) {
            continue;
        }
        const Chart *held = g_hash_table_lookup(by_topic, topic);
        /* If two are equally good, the later one is taken. In a sweep, that one has the larger
         * values. */
        if (held == NULL || reasons_for(chart, best_cases) >= reasons_for(held, best_cases)) {
            g_hash_table_insert(by_topic, g_steal_pointer(&topic), chart);
        }
        if (chart->kind == CHART_CURVES && *first_case(chart)->question == '\0') {
            g_hash_table_add(swept, (gpointer)series_case(chart->series, 0)->problem);
        }
    }
    g_autoptr(GList) charts = g_hash_table_get_values(by_topic);
    for (const GList *item = charts; item != NULL; item = item->next) {
        const Chart *chart = item->data;
        /* If a problem has the chart of a sweep, a lesser case such as a saved sample would
         * misrepresent it, and is left out. */
        const bool is_lesser = chart->kind == CHART_SPEEDUP && !shows_any(chart, best_cases) &&
                               g_hash_table_contains(swept, series_case(chart->series, 0)->problem);
        if (!is_lesser) {
            g_hash_table_add(chosen, item->data);
        }
    }
    add_per_unit_charts(gallery, chosen);
    /* No chart has a topic if, for example, only the floor of a question has a time. The first
     * chart is then better than none. */
    if (g_hash_table_size(chosen) == 0 && gallery->charts->len > 0) {
        g_hash_table_add(chosen, g_ptr_array_index(gallery->charts, 0));
    }
}
