#include "bench/report/text/series_text.h"

#include "bench/lab/analyze/ladder.h"
#include "bench/lab/analyze/trend.h"
#include "bench/report/text/consensus_text.h"
#include "bench/report/text/labels.h"
#include "bench/report/text/verdict_text.h"

enum { MOST_NAMED = 12 }; /* crossings or winners in one finding */

/* Exponents that differ by less are no headline, since a cache alone can move one that far. */
static const double LEAST_EXPONENT_GAP = 0.25;

static void append_value(const Series *series, guint index, const char *before, GString *values) {
    g_autofree char *value = dimension_value(series->along, series_case(series, index));
    g_string_append_printf(values, "%s%s", before, value);
}

char *series_describe_cost(const Series *series) {
    g_autofree char *cost = size_describe_cost(series_case(series, series->cases->len - 1));
    const Curve *cliff = series_cliff(series);
    if (cliff == NULL) {
        return g_strdup_printf("The %s, by size", cost);
    }
    GString *text = g_string_new(NULL);
    g_autofree char *label =
        *cliff->build != '\0' ? curve_label(series, cliff) : g_strdup(cliff->label);
    g_string_printf(text, "For %s, the %s rises %s× ", label, cost,
                    format_number(cliff->rise).text);
    const Crossing span = {curve_point(cliff, cliff->cheapest).index,
                           curve_point(cliff, cliff->last_fitted).index};
    crossing_append(series, span, text);
    return g_string_free(text, FALSE);
}

char *series_describe_growth(const Series *series) {
    const Curve *flattest = NULL;
    const Curve *steepest = NULL;
    for (guint c = 0; c < series->curves->len; c++) {
        const Curve *curve = series_curve_at(series, c);
        if (isnan(curve->exponent.middle) || curve->failure != NULL) {
            continue;
        }
        flattest = flattest == NULL || curve->exponent.middle < flattest->exponent.middle
                       ? curve
                       : flattest;
        steepest = steepest == NULL || curve->exponent.middle > steepest->exponent.middle
                       ? curve
                       : steepest;
    }
    if (steepest == NULL) {
        return g_strdup("How the time grows with the size");
    }
    if (flattest == steepest) {
        return g_strdup_printf("The growth exponent of %s is %.1f", steepest->label,
                               steepest->exponent.middle);
    }
    if (steepest->exponent.middle - flattest->exponent.middle < LEAST_EXPONENT_GAP ||
        steepest->exponent.low <= flattest->exponent.high) {
        const CaseResult *telling = series_telling_case(series);
        g_autofree char *where = dimension_describe(series->along, telling);
        g_autofree char *lead = lead_in_short(telling);
        return g_strdup_printf("%s, at %s", lead, where);
    }
    return g_strdup_printf("The growth exponent of %s is %.1f, and of %s %.1f", steepest->label,
                           steepest->exponent.middle, flattest->label, flattest->exponent.middle);
}

static char *describe_history(const Series *history) {
    const ContestantResult *commit = ladder_largest_step(history->trend_of);
    if (commit == NULL) {
        return g_strdup("No commit is shown to change the speed");
    }
    g_autofree char *hash = history_hash_of(commit);
    g_autofree char *step = speedup_in_short(hash, &commit->step, "the commit before");
    return g_strconcat("The largest step: ", step, NULL);
}

char *series_in_short(const Series *series) {
    if (series->is_history) {
        return describe_history(series);
    }
    if (series->trend_of != NULL) {
        return g_strdup_printf("%s over %u runs", series->name, series->cases->len);
    }
    const char *name = dimension_is_size(series->along) ? "size" : series->along.parameter;
    if (series->crossings->len == 1) {
        const Crossing crossing = g_array_index(series->crossings, Crossing, 0);
        GString *text = g_string_new(NULL);
        crossing_append_change(series, crossing, text);
        return g_string_free(text, FALSE);
    }
    if (series->winner_changes) {
        return g_strdup_printf("The winner depends on the %s", name);
    }
    if (dimension_is_size(series->along)) {
        return series_describe_cost(series);
    }
    return g_strdup_printf("How the time changes with the %s", name);
}

void series_append_places(const Series *series, const GArray *indexes, GString *text) {
    const guint first = g_array_index(indexes, guint, 0);
    const guint last = g_array_index(indexes, guint, indexes->len - 1);
    const bool is_range =
        !series->has_words && indexes->len > 1 && last - first + 1 == indexes->len;
    g_autoptr(GString) values = g_string_new(NULL);
    if (is_range) {
        append_value(series, first, "", values);
        append_value(series, last, " to ", values);
    }
    for (guint i = 0; !is_range && i < indexes->len; i++) {
        append_value(series, g_array_index(indexes, guint, i),
                     format_list_separator(i, indexes->len), values);
    }
    g_string_append(text, is_range ? "from " : "at ");
    dimension_append_named(series->along, series_case(series, last), values->str, text);
}

void crossing_append(const Series *series, Crossing crossing, GString *text) {
    g_autoptr(GString) values = g_string_new(NULL);
    append_value(series, crossing.before, "", values);
    append_value(series, crossing.after, " and ", values);
    g_string_append(text, "between ");
    dimension_append_named(series->along, series_case(series, crossing.after), values->str, text);
}

void crossing_append_change(const Series *series, Crossing crossing, GString *text) {
    g_string_append_printf(text, "The winner changes from %s to %s ",
                           series_winner(series, crossing.before),
                           series_winner(series, crossing.after));
    crossing_append(series, crossing, text);
}

static void append_crossings(const Series *series, GString *text) {
    for (guint i = 0; i < MIN(series->crossings->len, MOST_NAMED); i++) {
        crossing_append_change(series, g_array_index(series->crossings, Crossing, i),
                               g_string_append_c(text, ' '));
        g_string_append_c(text, '.');
    }
}

/* Values that are words have no order, so the winner cannot be said to change between two of them.
 * Each winner is named with its values instead. */
static void append_winners_by_word(const Series *series, GString *text) {
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < series->cases->len && g_hash_table_size(named) < MOST_NAMED; i++) {
        const char *winner = series_winner(series, i);
        if (winner != NULL && g_hash_table_add(named, (gpointer)winner)) {
            g_autoptr(GArray) wins = series_wins(series, winner);
            g_string_append_printf(text, " %s wins ", winner);
            series_append_places(series, wins, text);
            g_string_append_c(text, '.');
        }
    }
}

static void append_only_winner(const Series *series, GString *text) {
    const ContestantResult *winner = case_winner(series_telling_case(series));
    if (winner == NULL) {
        return;
    }
    g_autoptr(GArray) wins = series_wins(series, winner->label);
    g_autofree char *values = dimension_is_size(series->along)
                                  ? g_strdup("sizes")
                                  : g_strconcat("values of ", series->along.parameter, NULL);
    if (wins->len < series->cases->len) {
        g_string_append_printf(
            text, " %s is clearly ahead at %u of the %u %s, and the others have no clear winner%s.",
            winner->label, wins->len, series->cases->len, values,
            consensus_everywhere(series_case(series, 0)->consensus));
    } else if (wins->len == 2) {
        g_string_append_printf(text, " It wins at both %s.", values);
    } else {
        g_string_append_printf(text, " It wins at all %u %s.", wins->len, values);
    }
}

/* Names the first other case whose winner depends on its setup. */
static void append_dependence(const Series *series, const CaseResult *told, GString *text) {
    for (guint i = 0; i < series->cases->len; i++) {
        const CaseResult *case_result = series_case(series, i);
        if (case_result != told && case_result->consensus->agreement == AGREEMENT_DEPENDS) {
            g_autofree char *where = dimension_describe(series->along, case_result);
            g_string_append_printf(text, " At %s, ", where);
            consensus_append(case_result->consensus, text);
            return;
        }
    }
}

void series_append_finding(const Series *series, GString *text) {
    const CaseResult *telling = series_telling_case(series);
    const bool is_along_size = dimension_is_size(series->along);
    g_autofree char *where =
        is_along_size ? case_describe_input(telling) : dimension_describe(series->along, telling);
    g_string_append_printf(text, "%s %s, ", is_along_size ? "On" : "At", where);
    lead_append(telling, text);
    if (series->crossings->len > 0) {
        append_crossings(series, text);
    } else if (series->winner_changes) {
        append_winners_by_word(series, text);
    } else if (series->cases->len > 1) {
        append_only_winner(series, text);
    }
    append_dependence(series, telling, text);
    if (series_cliff(series) != NULL) {
        g_autofree char *cliff = series_describe_cost(series);
        g_string_append_printf(text, " %s.", cliff);
    }
}
