/* series_list and series_list_by_size: grouping cases into sweeps, and splitting those into series.
 */
#include "bench/lab/analyze/series.h"

/* Groups of cases, as arrays, in the order in which their keys were met. */
typedef struct {
    GPtrArray *groups;
    GHashTable *by_key;
} Grouping;

static Grouping grouping_new(void) {
    return (Grouping){g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

/* Takes the key. */
static void grouping_add(Grouping grouping, char *key, gpointer case_result) {
    GPtrArray *group = g_hash_table_lookup(grouping.by_key, key);
    if (group == NULL) {
        group = g_ptr_array_new();
        g_ptr_array_add(grouping.groups, group);
    }
    g_hash_table_insert(grouping.by_key, key, group);
    g_ptr_array_add(group, case_result);
}

static GPtrArray *grouping_end(Grouping grouping) {
    g_hash_table_unref(grouping.by_key);
    return grouping.groups;
}

/* The cases of a sweep all have the same dimensions. Any other case is alone. */
static GPtrArray *group_into_sweeps(const Results *results) {
    const Grouping sweeps = grouping_new();
    for (guint c = 0; c < results->cases->len; c++) {
        CaseResult *case_result = results_case(results, c);
        if (!case_is_swept(case_result)) {
            grouping_add(sweeps, g_strdup_printf("%u", c), case_result);
            continue;
        }
        GString *key = g_string_new(NULL);
        g_string_printf(key, "%s\n%s\n%s\n%s", case_result->series, case_result->problem,
                        timer_names[case_result->timer], case_result->phase.name);
        g_autoptr(GArray) dimensions = case_dimensions(case_result);
        for (guint d = 0; d < dimensions->len; d++) {
            const Dimension dimension = g_array_index(dimensions, Dimension, d);
            g_string_append_printf(key, "\n%s%s",
                                   dimension_is_size(dimension) ? "" : PARAMETER_PREFIX,
                                   dimension_name(dimension, case_result));
        }
        grouping_add(sweeps, g_string_free(key, FALSE), case_result);
    }
    return grouping_end(sweeps);
}

static guint count_values(const GPtrArray *cases, Dimension dimension) {
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint c = 0; c < cases->len; c++) {
        g_hash_table_add(values, dimension_value(dimension, g_ptr_array_index(cases, c)));
    }
    return g_hash_table_size(values);
}

/* Of Series: one for each combination of the other dimensions' values. */
static GPtrArray *split_sweep(const GPtrArray *sweep, Dimension along) {
    g_autoptr(GArray) dimensions = case_dimensions(g_ptr_array_index(sweep, 0));
    g_autoptr(GArray) held = g_array_new(FALSE, FALSE, sizeof(Dimension));
    g_autoptr(GArray) crossed = g_array_new(FALSE, FALSE, sizeof(Dimension));
    for (guint d = 0; d < dimensions->len; d++) {
        const Dimension dimension = g_array_index(dimensions, Dimension, d);
        if (dimension.parameter == along.parameter) {
            continue;
        }
        g_array_append_val(held, dimension);
        if (count_values(sweep, dimension) > 1) {
            g_array_append_val(crossed, dimension);
        }
    }
    const Grouping lines = grouping_new();
    for (guint c = 0; c < sweep->len; c++) {
        grouping_add(lines, dimensions_describe(crossed, sweep->pdata[c]), sweep->pdata[c]);
    }
    g_autoptr(GPtrArray) groups = grouping_end(lines);
    GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    for (guint g = 0; g < groups->len; g++) {
        g_ptr_array_add(list, series_new(g_ptr_array_index(groups, g), along, held, crossed));
    }
    return list;
}

/* Why to split a sweep in one way, the strongest reason first. */
typedef struct {
    bool is_wanted, winner_changes, has_words;
    guint values;
} Merit;

static bool is_at_least(Merit merit, Merit other) {
    if (merit.is_wanted != other.is_wanted) {
        return merit.is_wanted;
    }
    if (merit.winner_changes != other.winner_changes) {
        return merit.winner_changes;
    }
    if (merit.has_words != other.has_words) {
        return other.has_words;
    }
    return merit.values >= other.values;
}

/* The size comes first among the dimensions, so a parameter of equal merit replaces it. */
static GPtrArray *split_best(const GPtrArray *sweep, bool wants_size) {
    g_autoptr(GArray) dimensions = case_dimensions(g_ptr_array_index(sweep, 0));
    GPtrArray *best = NULL;
    Merit best_merit = {0};
    for (guint d = 0; d < dimensions->len; d++) {
        const Dimension along = g_array_index(dimensions, Dimension, d);
        Merit merit = {.is_wanted = wants_size && dimension_is_size(along),
                       .values = count_values(sweep, along)};
        if (merit.values == 1) {
            continue;
        }
        g_autoptr(GPtrArray) list = split_sweep(sweep, along);
        for (guint s = 0; s < list->len; s++) {
            const Series *series = g_ptr_array_index(list, s);
            merit.winner_changes |= series->winner_changes;
            merit.has_words |= series->has_words;
        }
        if (best == NULL || is_at_least(merit, best_merit)) {
            g_clear_pointer(&best, g_ptr_array_unref);
            best = g_steal_pointer(&list);
            best_merit = merit;
        }
    }
    return best != NULL ? best : split_sweep(sweep, DIMENSION_SIZE);
}

static GPtrArray *list_series(const Results *results, bool wants_size) {
    GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    g_autoptr(GPtrArray) sweeps = group_into_sweeps(results);
    for (guint i = 0; i < sweeps->len; i++) {
        g_ptr_array_extend_and_steal(list, split_best(g_ptr_array_index(sweeps, i), wants_size));
    }
    return list;
}

GPtrArray *series_list(const Results *results) {
    return list_series(results, false);
}

GPtrArray *series_list_by_size(const Results *results) {
    return list_series(results, true);
}
