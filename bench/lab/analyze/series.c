#include "bench/lab/analyze/series.h"

#include <math.h>

#include "bench/core/base/sorting.h"

Series *series_empty(const char *workload, GPtrArray *cases) {
    Series *series = g_new(Series, 1);
    *series = (Series){.workload = workload,
                       .cases = g_ptr_array_ref(cases),
                       .curves = g_ptr_array_new_with_free_func((GDestroyNotify)curve_free),
                       .curve_index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .crossings = g_array_new(FALSE, FALSE, sizeof(Crossing))};
    return series;
}

void series_free(Series *series) {
    g_free(series->name);
    g_free(series->held);
    g_ptr_array_unref(series->cases);
    g_ptr_array_unref(series->curves);
    g_hash_table_unref(series->curve_index);
    g_array_unref(series->crossings);
    g_free(series);
}

static gint smallest_first(gconstpointer a, gconstpointer b, gpointer along) {
    return smaller_first(dimension_number(*(Dimension *)along, *(const CaseResult *const *)a),
                         dimension_number(*(Dimension *)along, *(const CaseResult *const *)b));
}

static gint furthest_and_fastest_first(gconstpointer a, gconstpointer b) {
    const CurvePoint one = curve_last(*(const Curve *const *)a);
    const CurvePoint other = curve_last(*(const Curve *const *)b);
    if (one.index != other.index) {
        return smaller_first(other.index, one.index);
    }
    return smaller_first(one.time.middle, other.time.middle);
}

void series_sort_curves(Series *series) {
    g_ptr_array_sort(series->curves, furthest_and_fastest_first);
}

static char *curve_key(const ContestantResult *contestant) {
    return g_strdup_printf("%u %s\n%s", contestant->run->number, contestant->name,
                           contestant->build);
}

const Curve *series_curve(const Series *series, const ContestantResult *contestant) {
    g_autofree char *key = curve_key(contestant);
    return g_hash_table_lookup(series->curve_index, key);
}

static void add_point(Series *series, guint index, const ContestantResult *contestant) {
    Curve *curve = (Curve *)series_curve(series, contestant);
    if (curve == NULL) {
        curve = curve_new(contestant);
        g_hash_table_insert(series->curve_index, curve_key(contestant), curve);
        g_ptr_array_add(series->curves, curve);
    }
    const CaseResult *case_result = series_case(series, index);
    CurvePoint point = {.index = index,
                        .number = dimension_number(series->along, case_result),
                        .time = contestant->time,
                        .whole_time = contestant->time,
                        .steps = fmax(contestant->steps, 1),
                        .memory = contestant_peak_bytes(contestant),
                        .bytes_per_second = contestant_bytes_per_second(case_result, contestant)};
    /* A harness may work on its input in place. The peak does not include the input, so the memory
     * is at least the input's size. */
    if (case_counts_bytes(case_result)) {
        point.memory = fmax(point.memory, case_result->size);
    }
    if (dimension_is_size(series->along)) {
        /* In another run, a workload of this name may have had other cells. */
        if (contestant->cells >= 1) {
            point.number = contestant->cells;
        }
        const double work = fmax(point.number, 1) * point.steps;
        point.time = estimate_scaled(point.time, 1 / work);
        curve->skips_steps |= contestant->highest.figures[FIGURE_SKIPPED_STEPS] > 0;
    }
    g_array_append_val(curve->points, point);
}

/* Controls get no curve. Along the size, neither does the floor of the process timer: it is an
 * empty program, so a time per unit of work means nothing for it. */
static bool has_curve(const Series *series, const ContestantResult *contestant) {
    const bool is_empty_program =
        contestant->role == ROLE_FLOOR && series_case(series, 0)->timer == TIMER_PROCESS;
    if (is_empty_program && dimension_is_size(series->along)) {
        return false;
    }
    return contestant->timed && contestant->role != ROLE_CONTROL;
}

static void add_points(Series *series, guint index, const CaseResult *case_result) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *contestant = case_contestant(case_result, i);
        if (has_curve(series, contestant)) {
            add_point(series, index, contestant);
        }
    }
}

static void trace_curves(Series *series) {
    /* Joined files may have cases that differ in their names alone, and have no size. */
    const bool has_axis =
        series->has_words || !isnan(dimension_number(series->along, series_case(series, 0)));
    for (guint c = 0; has_axis && series->cases->len > 1 && c < series->cases->len; c++) {
        const Consensus *consensus = series_case(series, c)->consensus;
        for (guint b = 0; b < consensus->cases->len; b++) {
            add_points(series, c, consensus_case(consensus, b));
        }
    }
    for (guint i = 0; dimension_is_size(series->along) && i < series->curves->len; i++) {
        curve_fit(g_ptr_array_index(series->curves, i));
    }
    series_sort_curves(series);
}

const char *series_winner(const Series *series, guint index) {
    const ContestantResult *winner = case_winner(series_case(series, index));
    return winner != NULL ? winner->label : NULL;
}

GArray *series_wins(const Series *series, const char *label) {
    GArray *indexes = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < series->cases->len; i++) {
        if (series_winner(series, i) == label) {
            g_array_append_val(indexes, i);
        }
    }
    return indexes;
}

static void find_crossings(Series *series) {
    const char *last_winner = NULL;
    Crossing crossing = {0};
    for (guint i = 0; i < series->cases->len; i++) {
        const char *winner = series_winner(series, i);
        if (winner == NULL) {
            continue;
        }
        crossing = (Crossing){crossing.after, i};
        const bool changes = last_winner != NULL && last_winner != winner;
        series->winner_changes |= changes;
        if (changes && !series->has_words) {
            g_array_append_val(series->crossings, crossing);
        }
        last_winner = winner;
    }
}

/* A clear lead tells the most, and so do clear leads that contradict each other. A case without a
 * rival tells the least. */
static uint32_t how_telling(const CaseResult *case_result) {
    if (case_winner(case_result) != NULL ||
        case_result->consensus->agreement == AGREEMENT_DEPENDS) {
        return 2;
    }
    return case_result->lead.runner_up != NULL ? 1 : 0;
}

const CaseResult *series_telling_case(const Series *series) {
    const CaseResult *found = series_case(series, 0);
    uint32_t best = 0;
    for (guint i = 0; i < series->cases->len; i++) {
        const uint32_t rank = how_telling(series_case(series, i));
        if (rank >= best) {
            found = series_case(series, i);
            best = rank;
        }
    }
    return found;
}

const Curve *series_cliff(const Series *series) {
    for (guint c = 0; c < series->curves->len; c++) {
        const Curve *curve = series_curve_at(series, c);
        if (curve_rises(curve) && curve->failure == NULL) {
            return curve;
        }
    }
    return NULL;
}

char *curve_label(const Series *series, const Curve *curve) {
    if (curve->failure != NULL) {
        return g_strdup_printf("%s (%s)", curve->label, curve->failure);
    }
    bool has_builds = false;
    bool has_runs = false;
    for (guint c = 0; c < series->curves->len; c++) {
        has_builds |= series_curve_at(series, c)->build != curve->build;
        has_runs |= series_curve_at(series, c)->run != curve->run;
    }
    GString *label = g_string_new(curve->label);
    if (has_builds) {
        g_string_append_printf(label, " (%s)", curve->build);
    }
    if (has_runs) {
        g_string_append_printf(label, " (run %u)", curve->run->number);
    }
    return g_string_free(label, FALSE);
}

static bool case_is_swept(const CaseResult *case_result) {
    g_autoptr(GArray) dimensions = case_dimensions(case_result);
    return *case_result->series != '\0' && dimensions->len > 0;
}

/* `held` are all the dimensions other than `along`, and `crossed` are those of them that vary in
 * the sweep. It sorts the cases. */
static Series *series_new(GPtrArray *cases, Dimension along, const GArray *held,
                          const GArray *crossed) {
    const CaseResult *first = g_ptr_array_index(cases, 0);
    const bool is_named_by_series =
        case_is_swept(first) || (*first->build != '\0' && *first->series != '\0');
    Series *series = series_empty(is_named_by_series ? first->series : first->workload, cases);
    series->held = dimensions_describe(held, first);
    series->along = along;
    g_autofree char *others = dimensions_describe(crossed, first);
    series->name = crossed->len > 0 ? g_strdup_printf("%s (%s)", series->workload, others)
                                    : g_strdup(series->workload);
    for (guint c = 0; c < cases->len && !dimension_is_size(along); c++) {
        series->has_words |= isnan(dimension_number(along, series_case(series, c)));
    }
    if (!series->has_words) {
        g_ptr_array_sort_with_data(cases, smallest_first, &along);
    }
    trace_curves(series);
    find_crossings(series);
    return series;
}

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
        if (!case_is_first_build(case_result)) {
            continue;
        }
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

/* The reasons for splitting a sweep along one dimension, the strongest first. */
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

/* Splits the sweep along the dimension with the most merit. The size is tried first, so a parameter
 * of equal merit replaces it. */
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
