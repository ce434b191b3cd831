#include "bench/report/charts/chart_choice.h"

enum { LONGEST_LIST = 1000 };

/* NULL if the chart cannot be chosen in that way. */
static const char *name_of(const Chart *chart, ChooseBy by) {
    if (chart->kind == CHART_QUESTION) {
        return by == CHOOSE_QUESTION ? chart->question->text : NULL;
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
