#include "bench/analyze/series.h"

#include <math.h>

/* Fixed costs hide the growth at small sizes, so the fit takes only the largest few. On fewer than
 * FEWEST_CELLS, the edges do too: no cell has all of its neighbours. */
enum { FITTED_POINTS = 3 };

static const double FEWEST_CELLS = 8;

static void free_curve(gpointer curve) {
    g_array_unref(((Curve *)curve)->points);
    g_free(curve);
}

static void free_series(gpointer series) {
    g_ptr_array_unref(((Series *)series)->cases);
    g_ptr_array_unref(((Series *)series)->curves);
    g_hash_table_unref(((Series *)series)->curve_index);
    g_array_unref(((Series *)series)->crossings);
    g_free(series);
}

static gint smallest_first(gconstpointer a, gconstpointer b) {
    const double first = (*(const CaseResult *const *)a)->cells;
    const double second = (*(const CaseResult *const *)b)->cells;
    return (first > second) - (first < second);
}

static gint furthest_and_fastest_first(gconstpointer a, gconstpointer b) {
    const GArray *first = (*(const Curve *const *)a)->points;
    const GArray *second = (*(const Curve *const *)b)->points;
    const Point one = g_array_index(first, Point, first->len - 1);
    const Point other = g_array_index(second, Point, second->len - 1);
    const double difference =
        one.cells != other.cells ? other.cells - one.cells : one.ns_per_step - other.ns_per_step;
    return (difference > 0) - (difference < 0);
}

/* A time of a + b * cells has a slope below a half exactly where a is the larger part. */
static bool is_mostly_fixed(Point point, Point next) {
    return point.cells < FEWEST_CELLS ||
           next.ns_per_step / point.ns_per_step < sqrt(next.cells / point.cells);
}

static void fit_curve(gpointer item, gpointer unused G_GNUC_UNUSED) {
    Curve *curve = item;
    const Point *points = (const Point *)curve->points->data;
    guint first = curve->points->len - MIN(FITTED_POINTS, curve->points->len);
    while (first + 1 < curve->points->len && is_mostly_fixed(points[first], points[first + 1])) {
        first++;
    }
    double x[FITTED_POINTS];
    double y[FITTED_POINTS];
    for (guint i = first; i < curve->points->len; i++) {
        x[i - first] = log(points[i].cells);
        y[i - first] = log(points[i].ns_per_step);
    }
    curve->exponent = curve->skips_steps ? NAN : fit_slope(x, y, curve->points->len - first);
}

const Curve *series_curve(const Series *series, const ContestantResult *contestant) {
    g_autofree char *key = g_strdup_printf("%u %s", contestant->run->number, contestant->name);
    return g_hash_table_lookup(series->curve_index, key);
}

static void add_point(Series *series, const ContestantResult *contestant) {
    Curve *curve = (Curve *)series_curve(series, contestant);
    if (curve == NULL) {
        curve = g_new(Curve, 1);
        *curve = (Curve){contestant->name,
                         contestant->run,
                         g_array_new(FALSE, FALSE, sizeof(Point)),
                         NAN,
                         false,
                         contestant->fails_elsewhere ? contestant->note : NULL};
        g_hash_table_insert(series->curve_index,
                            g_strdup_printf("%u %s", contestant->run->number, contestant->name),
                            curve);
        g_ptr_array_add(series->curves, curve);
    }
    curve->skips_steps |= contestant->highest.figures[FIGURE_SKIPPED_STEPS] > 0;
    const Point point = {contestant->cells, contestant->time.middle / fmax(contestant->steps, 1)};
    g_array_append_val(curve->points, point);
}

static void find_crossings(const Series *series) {
    Crossing crossing = {0};
    for (guint i = 0; i < series->cases->len; i++) {
        if (case_winner(series_case(series, i)) == NULL) {
            continue;
        }
        crossing = (Crossing){crossing.after, series_case(series, i)};
        if (crossing.before != NULL &&
            case_winner(crossing.before)->name != case_winner(crossing.after)->name) {
            g_array_append_val(series->crossings, crossing);
        }
    }
}

static void trace_curves(Series *series) {
    for (guint c = 0; series->cases->len > 1 && c < series->cases->len; c++) {
        const CaseResult *case_result = series_case(series, c);
        for (guint i = 0; i < case_result->contestants->len; i++) {
            const ContestantResult *contestant = case_contestant(case_result, i);
            if (contestant->timed && contestant->role != ROLE_CONTROL && contestant->cells >= 1) {
                add_point(series, contestant);
            }
        }
    }
    g_ptr_array_foreach(series->curves, fit_curve, NULL);
    g_ptr_array_sort(series->curves, furthest_and_fastest_first);
}

/* A clear lead tells the most, and a case without a rival the least. */
static uint32_t how_telling(const Lead *lead) {
    if (lead->kind == LEAD_CLEAR) {
        return 2;
    }
    return lead->runner_up != NULL ? 1 : 0;
}

const CaseResult *series_telling_case(const Series *series) {
    const CaseResult *found = series_case(series, 0);
    uint32_t best = 0;
    for (guint i = 0; i < series->cases->len; i++) {
        const uint32_t rank = how_telling(&series_case(series, i)->lead);
        if (rank >= best) {
            found = series_case(series, i);
            best = rank;
        }
    }
    return found;
}

char *curve_label(const Series *series, const Curve *curve) {
    if (curve->failure != NULL) {
        return g_strdup_printf("%s (%s)", curve->name, curve->failure);
    }
    for (guint c = 0; c < series->curves->len; c++) {
        if (((const Curve *)g_ptr_array_index(series->curves, c))->run != curve->run) {
            return g_strdup_printf("%s (run %u)", curve->name, curve->run->number);
        }
    }
    return g_strdup(curve->name);
}

GPtrArray *series_list(const Results *results) {
    GPtrArray *list = g_ptr_array_new_with_free_func(free_series);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint t = 0; t < results->cases->len; t++) {
        CaseResult *case_result = results_case(results, t);
        const bool sized = *case_result->series != '\0' && case_result->cells >= 1;
        const char *name = sized ? case_result->series : case_result->workload;
        char *key = g_strjoin("\n", sized ? "series" : "", name, case_result->problem,
                              timer_names[case_result->timer], case_result->phase.name, NULL);
        Series *series = g_hash_table_lookup(by_key, key);
        if (series == NULL) {
            series = g_new(Series, 1);
            *series = (Series){name, g_ptr_array_new(), g_ptr_array_new_with_free_func(free_curve),
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                               g_array_new(FALSE, FALSE, sizeof(Crossing))};
            g_ptr_array_add(list, series);
        }
        g_hash_table_insert(by_key, key, series);
        g_ptr_array_add(series->cases, case_result);
    }
    for (guint s = 0; s < list->len; s++) {
        Series *series = g_ptr_array_index(list, s);
        g_ptr_array_sort(series->cases, smallest_first);
        trace_curves(series);
        find_crossings(series);
    }
    return list;
}
