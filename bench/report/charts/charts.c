#include "bench/report/charts/charts.h"

#include "bench/core/base/sorting.h"
#include "bench/lab/analyze/ladder.h"
#include "bench/lab/analyze/trend.h"
#include "bench/report/charts/bar_picture.h"
#include "bench/report/charts/case_bars.h"
#include "bench/report/charts/curve_picture.h"
#include "bench/report/charts/input_bars.h"
#include "bench/report/charts/question_bars.h"

enum { LONGEST_NAME = 48, MOST_NAMED_MACHINES = 3 };

static const char *const kind_names[CHART_KINDS] = {"question", "inputs",  "speedup", "growth",
                                                    "scaling",  "history", "ladder",  "counts",
                                                    "phases",   "memory",  "spread",  "trend"};

static void free_chart(gpointer item) {
    g_free(((Chart *)item)->name);
    g_ptr_array_unref(((Chart *)item)->cases);
    g_free(item);
}

static Chart *add_chart(Gallery *gallery, ChartKind kind, const Series *series) {
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){.kind = kind, .series = series, .cases = g_ptr_array_new()};
    g_ptr_array_add(gallery->charts, chart);
    return chart;
}

static bool has_memory(const CaseResult *case_result) {
    return case_result->baseline != NULL && contestant_peak_bytes(case_result->baseline) > 0;
}

/* The last case in which most contestants still have a time. Contestants with a time are sorted
 * first, so it is enough to look at the middle one. */
static CaseResult *largest_well_attended(const GPtrArray *cases) {
    for (guint index = cases->len - 1; index > 0; index--) {
        CaseResult *case_result = g_ptr_array_index(cases, index);
        if (case_contestant(case_result, case_result->contestants->len / 2)->timed) {
            return case_result;
        }
    }
    return g_ptr_array_index(cases, 0);
}

static void add_curve_charts(Gallery *gallery, const Series *series, GPtrArray *cases) {
    g_ptr_array_extend(add_chart(gallery, CHART_CURVES, series)->cases, cases, NULL, NULL);
    if (dimension_is_size(series->along)) {
        g_ptr_array_extend(add_chart(gallery, CHART_PER_UNIT, series)->cases, cases, NULL, NULL);
    }
}

/* A series gets speed-up bars for all of its cases only if it asks a question, or if its values are
 * words, which no line can join. Any other series would have too many bars, and gets only
 * curves. */
static void add_series_charts(Gallery *gallery, const Results *results, const Series *series) {
    const CaseResult *largest = NULL;
    g_autoptr(GPtrArray) timed = g_ptr_array_new();
    for (guint t = 0; t < series->cases->len; t++) {
        if (series_case(series, t)->baseline != NULL) {
            largest = series_case(series, t);
            g_ptr_array_add(timed, (gpointer)largest);
        }
    }
    if (largest == NULL) {
        return;
    }
    for (guint i = 0; i < timed->len; i++) {
        CaseResult *case_result = g_ptr_array_index(timed, i);
        if (case_is_history(case_result)) {
            Series *history = trend_of_history(results, case_result);
            g_ptr_array_add(gallery->histories, history);
            g_ptr_array_add(add_chart(gallery, CHART_HISTORY, history)->cases, case_result);
        } else if (case_is_ladder(case_result)) {
            g_ptr_array_add(add_chart(gallery, CHART_LADDER, series)->cases, case_result);
        }
        if (contestant_has_counts(case_result->baseline)) {
            g_ptr_array_add(add_chart(gallery, CHART_COUNTS, series)->cases, case_result);
        }
    }
    if (timed->len == 1 || *largest->question != '\0' || series->has_words) {
        g_ptr_array_extend(add_chart(gallery, CHART_SPEEDUP, series)->cases, timed, NULL, NULL);
    }
    if (timed->len > 1 && series->curves->len > 0) {
        add_curve_charts(gallery, series, timed);
    }
    if (largest->phase.kind == PHASE_TOTAL && *largest->question == '\0') {
        CaseResult *shown = largest_well_attended(timed);
        if (has_memory(shown)) {
            g_ptr_array_add(add_chart(gallery, CHART_MEMORY, series)->cases, shown);
        }
        g_ptr_array_add(add_chart(gallery, CHART_SPREAD, series)->cases, shown);
    }
}

/* Crossed lists whose curves run along a parameter get their growth with the size too. */
static void add_growth_charts(Gallery *gallery) {
    g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);
    for (guint s = 0; s < gallery->series->len; s++) {
        const Series *series = g_ptr_array_index(gallery->series, s);
        if (dimension_is_size(series->along)) {
            g_hash_table_add(drawn, g_ptr_array_index(series->cases, 0));
        }
    }
    for (guint s = 0; s < gallery->series_by_size->len; s++) {
        const Series *series = g_ptr_array_index(gallery->series_by_size, s);
        if (dimension_is_size(series->along) && series->curves->len > 0 &&
            !g_hash_table_contains(drawn, series_case(series, 0))) {
            add_curve_charts(gallery, series, series->cases);
        }
    }
}

/* One chart for each workload that was timed in several phases. */
static void add_phase_charts(Gallery *gallery) {
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) charts = g_hash_table_new(NULL, NULL);
    for (guint s = 0; s < gallery->series->len; s++) {
        const Series *series = g_ptr_array_index(gallery->series, s);
        const CaseResult *case_result = series_case(series, series->cases->len - 1);
        if (case_result->baseline == NULL) {
            continue;
        }
        g_autofree char *key =
            g_strjoin("\n", case_result->problem, case_result->workload, case_result->settings_key,
                      timer_names[case_result->timer], NULL);
        CaseResult *first = g_hash_table_lookup(firsts, key);
        if (first == NULL) {
            g_hash_table_insert(firsts, g_steal_pointer(&key), (gpointer)case_result);
            continue;
        }
        Chart *chart = g_hash_table_lookup(charts, first);
        if (chart == NULL) {
            chart = add_chart(gallery, CHART_PHASES, series);
            g_hash_table_insert(charts, first, chart);
            g_ptr_array_add(chart->cases, first);
        }
        g_ptr_array_add(chart->cases, (gpointer)case_result);
    }
}

/* Letters and digits of any script, in lower case, with dashes for the rest. */
static char *file_stem(const char *text) {
    GString *stem = g_string_new(NULL);
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        const gunichar letter = g_utf8_get_char(text);
        g_string_append_unichar(stem, g_unichar_isalnum(letter) ? g_unichar_tolower(letter) : '-');
    }
    return g_string_free(stem, FALSE);
}

/* Appends the words of the text, each with a dash in front of it. */
static void append_words(const char *text, GString *name) {
    g_autofree char *shortened = format_shortened(text, LONGEST_NAME);
    g_autofree char *stem = file_stem(shortened);
    g_auto(GStrv) words = g_strsplit(stem, "-", -1);
    for (char **word = words; *word != NULL; word++) {
        if (**word != '\0') {
            g_string_append_printf(name, "-%s", *word);
        }
    }
}

static char *question_name(const Question *question) {
    GString *name = g_string_new(kind_names[CHART_QUESTION]);
    append_words(question->text, name);
    return g_string_free(name, FALSE);
}

static char *inputs_name(const InputSet *set) {
    const CaseResult *first = input_set_case(set, 0);
    GString *name = g_string_new(kind_names[CHART_INPUTS]);
    append_words(first->problem, name);
    append_words(timer_names[first->timer], name);
    return g_string_free(name, FALSE);
}

static char *workload_name(const Chart *chart) {
    const Series *series = chart->series;
    const CaseResult *case_result = series_case(series, 0);
    const bool is_sweep = chart->kind == CHART_CURVES && !dimension_is_size(series->along);
    g_autofree char *workload = format_shortened(series->workload, LONGEST_NAME);
    g_autoptr(GString) name = g_string_new(is_sweep ? "sweep" : kind_names[chart->kind]);
    g_string_append_printf(name, "-%s", workload);
    g_autoptr(GString) crossed = g_string_new(series->name + strlen(series->workload));
    g_string_replace(crossed, ",", "", 0); /* so that 4,096 is one word */
    append_words(crossed->str, name);
    g_string_append_printf(name, "-%s", timer_names[case_result->timer]);
    if (chart->kind != CHART_PHASES && case_result->phase.kind != PHASE_TOTAL) {
        g_string_append_printf(name, "-%s", case_result->phase.name);
    }
    return file_stem(name->str);
}

static char *usual_name(const Chart *chart) {
    if (chart->kind == CHART_QUESTION) {
        return question_name(chart->question);
    }
    return chart->kind == CHART_INPUTS ? inputs_name(chart->inputs) : workload_name(chart);
}

/* A name that comes again gets a number, as in "speedup-w-kernel_2". */
static void name_charts(const GPtrArray *charts) {
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint c = 0; c < charts->len; c++) {
        Chart *chart = g_ptr_array_index(charts, c);
        char *stem = usual_name(chart);
        const gsize use = GPOINTER_TO_SIZE(g_hash_table_lookup(uses, stem)) + 1;
        chart->name = use > 1 ? g_strdup_printf("%s_%zu", stem, use) : g_strdup(stem);
        g_hash_table_insert(uses, stem, GSIZE_TO_POINTER(use));
    }
}

static gint by_kind(gconstpointer a, gconstpointer b) {
    return smaller_first((*(const Chart *const *)a)->kind, (*(const Chart *const *)b)->kind);
}

/* Returns a sentence as a new string. It is empty if the results name no machine. */
static char *describe_machine(const Results *results) {
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) firsts = g_ptr_array_new(); /* the first run on each machine */
    for (guint i = 0; i < results->runs->len; i++) {
        RunInfo *run = g_ptr_array_index(results->runs, i);
        if (*run->cpu != '\0' && g_hash_table_add(named, (gpointer)run->cpu)) {
            g_ptr_array_add(firsts, run);
        }
    }
    if (firsts->len > MOST_NAMED_MACHINES) {
        return g_strdup_printf("Measured on %u machines.", firsts->len);
    }
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < firsts->len; i++) {
        const RunInfo *run = g_ptr_array_index(firsts, i);
        g_string_append_printf(text, "%s%s", i == 0 ? "Measured on " : "; and on ", run->cpu);
        if (firsts->len > 1 && firsts->len == results->runs->len) {
            g_string_append_printf(text, " (run %u)", run->number);
        }
    }
    return g_string_free(g_string_append(text, firsts->len > 0 ? "." : ""), FALSE);
}

Gallery gallery_new(const Results *results) {
    GPtrArray *series = series_list(results);
    Gallery gallery = {.charts = g_ptr_array_new_with_free_func(free_chart),
                       .series = series,
                       .questions = question_list(series),
                       .trends = trend_list(results),
                       .histories = g_ptr_array_new_with_free_func((GDestroyNotify)series_free),
                       .input_sets = input_sets_list(results),
                       .machine = describe_machine(results),
                       .series_by_size = series_list_by_size(results),
                       .palette = palette_new(results)};
    for (guint q = 0; q < gallery.questions->len; q++) {
        const Question *question = g_ptr_array_index(gallery.questions, q);
        if (question->has_time) {
            add_chart(&gallery, CHART_QUESTION, NULL)->question = question;
        }
    }
    for (guint s = 0; s < gallery.series->len; s++) {
        add_series_charts(&gallery, results, g_ptr_array_index(gallery.series, s));
    }
    for (guint i = 0; i < gallery.input_sets->len; i++) {
        Chart *chart = add_chart(&gallery, CHART_INPUTS, NULL);
        chart->inputs = g_ptr_array_index(gallery.input_sets, i);
        g_ptr_array_extend(chart->cases, chart->inputs->cases, NULL, NULL);
    }
    for (guint t = 0; t < gallery.trends->len; t++) {
        add_chart(&gallery, CHART_TREND, g_ptr_array_index(gallery.trends, t));
    }
    add_growth_charts(&gallery);
    add_phase_charts(&gallery);
    g_ptr_array_sort(gallery.charts, by_kind);
    name_charts(gallery.charts);
    return gallery;
}

void gallery_clear(Gallery *gallery) {
    g_ptr_array_unref(gallery->charts);
    g_ptr_array_unref(gallery->questions);
    g_ptr_array_unref(gallery->series);
    g_ptr_array_unref(gallery->trends);
    g_ptr_array_unref(gallery->histories);
    g_ptr_array_unref(gallery->input_sets);
    g_free(gallery->machine);
    g_ptr_array_unref(gallery->series_by_size);
    g_hash_table_unref(gallery->palette);
}

BarChart *chart_bars(const Chart *chart, Palette *palette) {
    static CaseBars *const makers[CHART_KINDS] = {
        [CHART_SPEEDUP] = speedup_bars, [CHART_LADDER] = ladder_bars, [CHART_COUNTS] = counts_bars,
        [CHART_PHASES] = phase_bars,    [CHART_MEMORY] = memory_bars, [CHART_SPREAD] = spread_bars};
    const CaseResult *const *cases = (const CaseResult *const *)chart->cases->pdata;
    if (chart->kind == CHART_QUESTION) {
        return question_bars(chart->question, palette);
    }
    if (chart->kind == CHART_INPUTS) {
        return input_bars(chart->inputs, palette);
    }
    if (chart->kind == CHART_SPEEDUP && chart->cases->len > 1) {
        return series_speedup_bars(chart->series, cases, chart->cases->len, palette);
    }
    return makers[chart->kind](cases, chart->cases->len, palette);
}

GString *chart_draw(const Gallery *gallery, const Chart *chart, PictureStyle style,
                    GError **error) {
    style.machine = *gallery->machine != '\0' ? gallery->machine : NULL;
    if (chart_has_curves(chart)) {
        const CurveView view = {chart->kind == CHART_PER_UNIT, style.is_linear};
        g_autoptr(CurveChart) curves = curve_chart_new(chart->series, view, gallery->palette);
        return curve_picture(curves, &style, error);
    }
    g_autoptr(BarChart) bars = chart_bars(chart, gallery->palette);
    return bar_picture(bars, &style, error);
}
