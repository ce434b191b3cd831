#include "bench/report/charts/chart_names.h"

#include "bench/core/base/format.h"

enum { LONGEST_NAME = 48 };

static const char *const kind_names[CHART_KINDS] = {"question", "speedup", "scaling", "ladder",
                                                    "counts",   "phases",  "memory",  "spread"};

/* Letters and digits of any script, in lower case, with dashes for the rest. */
static char *file_stem(const char *text) {
    GString *stem = g_string_new(NULL);
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        const gunichar letter = g_utf8_get_char(text);
        g_string_append_unichar(stem, g_unichar_isalnum(letter) ? g_unichar_tolower(letter) : '-');
    }
    return g_string_free(stem, FALSE);
}

/* Its words, each after a dash. */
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

void charts_name(const GPtrArray *charts) {
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint c = 0; c < charts->len; c++) {
        Chart *chart = g_ptr_array_index(charts, c);
        char *stem =
            chart->kind == CHART_QUESTION ? question_name(chart->question) : workload_name(chart);
        const gsize use = GPOINTER_TO_SIZE(g_hash_table_lookup(uses, stem)) + 1;
        chart->name = use > 1 ? g_strdup_printf("%s_%zu", stem, use) : g_strdup(stem);
        g_hash_table_insert(uses, stem, GSIZE_TO_POINTER(use));
    }
}
