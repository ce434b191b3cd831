#include "bench/lab/analyze/trend.h"

#include "bench/core/base/sorting.h"
#include "bench/lab/analyze/ladder.h"
#include "bench/lab/analyze/speedup.h"

enum { FEWEST_RUNS = 3 };

static bool has_point(const ContestantResult *contestant) {
    return contestant->timed && contestant->role != ROLE_CONTROL && contestant->role != ROLE_FLOOR;
}

/* NULL if the run has no date. One that names no time zone is taken to be in UTC. */
static GDateTime *date_of(const RunInfo *run) {
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    return g_date_time_new_from_iso8601(run->date, utc);
}

static gint as_given(gconstpointer a, gconstpointer b) {
    return smaller_first((*(const RunInfo *const *)a)->number,
                         (*(const RunInfo *const *)b)->number);
}

static gint oldest_first(gconstpointer a, gconstpointer b) {
    g_autoptr(GDateTime) first = date_of(*(const RunInfo *const *)a);
    g_autoptr(GDateTime) second = date_of(*(const RunInfo *const *)b);
    const gint order = g_date_time_compare(first, second);
    return order != 0 ? order : as_given(a, b);
}

/* Of RunInfo: the runs that give the case a point, in their order. */
static GPtrArray *list_runs(const CaseResult *case_result) {
    GPtrArray *runs = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    bool all_have_dates = true;
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (has_point(one) && g_hash_table_add(seen, (gpointer)one->run)) {
            g_autoptr(GDateTime) date = date_of(one->run);
            all_have_dates &= date != NULL;
            g_ptr_array_add(runs, (gpointer)one->run);
        }
    }
    g_ptr_array_sort(runs, all_have_dates ? oldest_first : as_given);
    return runs;
}

/* Each of these returns a new string, which is empty if the run has no such label. */
static char *commit_of(const RunInfo *run) {
    return g_strdup(run->commit);
}

static char *date_as(const RunInfo *run, const char *format) {
    g_autoptr(GDateTime) date = date_of(run);
    return date != NULL ? g_date_time_format(date, format) : g_strdup("");
}

static char *day_of(const RunInfo *run) {
    return date_as(run, "%F");
}

static char *moment_of(const RunInfo *run) {
    return date_as(run, "%m-%d %T");
}

static char *name_of(const RunInfo *run) {
    return g_path_get_basename(run->name);
}

typedef struct {
    const char *name;
    char *(*label)(const RunInfo *run);
} Labelling;

static bool tells_apart(Labelling labelling, const GPtrArray *runs) {
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < runs->len; i++) {
        g_hash_table_add(labels, labelling.label(g_ptr_array_index(runs, i)));
    }
    return g_hash_table_size(labels) == runs->len && !g_hash_table_contains(labels, "");
}

/* The first way that gives every run a label of its own. */
static Labelling choose_labelling(const GPtrArray *runs) {
    static const Labelling ways[] = {{"commit", commit_of}, {"date", day_of}, {"date", moment_of}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        if (tells_apart(ways[i], runs)) {
            return ways[i];
        }
    }
    return (Labelling){"run", name_of};
}

static Series *trend_new(const CaseResult *case_result) {
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(g_free);
    Series *trend = series_empty(case_result->workload, cases);
    trend->name = g_strdup(case_result->workload);
    trend->trend_of = case_result;
    trend->has_words = true;
    return trend;
}

/* Each of a trend's cases is a copy of the real one, with the label as its only setting. */
static void add_case(Series *trend, const char *label, GStringChunk *texts) {
    CaseResult *copy = g_memdup2(trend->trend_of, sizeof *copy);
    copy->settings = (Settings){
        {{trend->along.parameter, g_string_chunk_insert_const(texts, label)}}, .count = 1};
    g_ptr_array_add(trend->cases, copy);
}

static CurvePoint point_of(const ContestantResult *one) {
    return (CurvePoint){.number = NAN,
                        .time = one->time,
                        .whole_time = one->time,
                        .steps = 1,
                        .memory = NAN,
                        .bytes_per_second = NAN};
}

static void add_cases(Series *trend, const GPtrArray *runs, GStringChunk *texts) {
    const Labelling labelling = choose_labelling(runs);
    trend->along.parameter = labelling.name;
    for (guint i = 0; i < runs->len; i++) {
        const RunInfo *run = g_ptr_array_index(runs, i);
        g_autofree char *label = labelling.label(run);
        add_case(trend, label, texts);
        if (i > 0 && run->cpu != ((const RunInfo *)g_ptr_array_index(runs, i - 1))->cpu) {
            g_array_append_vals(trend->crossings, &(Crossing){i - 1, i}, 1);
        }
    }
}

static gint by_index(gconstpointer a, gconstpointer b) {
    return smaller_first(((const CurvePoint *)a)->index, ((const CurvePoint *)b)->index);
}

/* A contestant has one curve through all the runs. Those with too few points are dropped. */
static void add_curves(Series *trend, GPtrArray *runs) {
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < trend->trend_of->contestants->len; i++) {
        const ContestantResult *one = case_contestant(trend->trend_of, i);
        CurvePoint point = point_of(one);
        if (!has_point(one) || !g_ptr_array_find(runs, one->run, &point.index)) {
            continue;
        }
        Curve *curve = g_hash_table_lookup(by_name, one->name);
        if (curve == NULL) {
            curve = curve_new(one);
            curve->run = g_ptr_array_index(runs, 0);
            g_hash_table_insert(by_name, (gpointer)one->name, curve);
            g_ptr_array_add(trend->curves, curve);
        }
        g_array_append_val(curve->points, point);
    }
    for (guint c = trend->curves->len; c-- > 0;) {
        GArray *points = series_curve_at(trend, c)->points;
        g_array_sort(points, by_index);
        if (points->len < FEWEST_RUNS) {
            g_ptr_array_remove_index(trend->curves, c);
        }
    }
    series_sort_curves(trend);
}

GPtrArray *trend_list(const Results *results) {
    GPtrArray *trends = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    for (guint c = 0; c < results->cases->len && results->runs->len >= FEWEST_RUNS; c++) {
        const CaseResult *case_result = results_case(results, c);
        g_autoptr(GPtrArray) runs = list_runs(case_result);
        Series *trend = trend_new(case_result);
        add_cases(trend, runs, results->texts);
        add_curves(trend, runs);
        if (trend->curves->len > 0) {
            g_ptr_array_add(trends, trend);
        } else {
            series_free(trend);
        }
    }
    return trends;
}

bool case_is_history(const CaseResult *case_result) {
    return case_is_ladder(case_result) && case_result->baseline != NULL &&
           case_result->baseline->role != ROLE_VARIANT;
}

char *history_hash_of(const ContestantResult *commit) {
    return g_strndup(commit->name, strcspn(commit->name, " "));
}

Series *trend_of_history(const Results *results, const CaseResult *case_result) {
    Series *history = trend_new(case_result);
    history->is_history = true;
    history->along.parameter = "commit";
    Curve *curve = curve_new(case_result->baseline);
    curve->label = case_result->workload;
    g_ptr_array_add(history->curves, curve);
    g_autoptr(GPtrArray) commits = case_ladder(case_result);
    for (guint i = 0; i < commits->len; i++) {
        const ContestantResult *commit = g_ptr_array_index(commits, i);
        g_autofree char *hash = history_hash_of(commit);
        add_case(history, hash, results->texts);
        if (verdict_differs(commit->step.verdict) && curve->points->len > 0) {
            g_array_append_vals(history->crossings, &(Crossing){curve_last(curve).index, i}, 1);
        }
        CurvePoint point = point_of(commit);
        point.index = i;
        if (commit->timed) {
            g_array_append_val(curve->points, point);
        }
    }
    return history;
}
