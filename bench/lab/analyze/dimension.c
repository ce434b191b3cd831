#include "bench/lab/analyze/dimension.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/core/base/parameter_words.h"

double dimension_number(Dimension dimension, const CaseResult *case_result) {
    if (dimension_is_size(dimension)) {
        return case_result->cells >= 1 ? case_result->cells : case_result->size;
    }
    return setting_number(settings_value(&case_result->settings, dimension.parameter));
}

char *dimension_value(Dimension dimension, const CaseResult *case_result) {
    const double number = dimension_number(dimension, case_result);
    char *words = parameter_describe(case_result->problem, dimension.parameter, number);
    if (words != NULL) {
        return words;
    }
    if (!dimension_is_size(dimension)) {
        return g_strdup(settings_value(&case_result->settings, dimension.parameter));
    }
    return g_strdup(isnan(number) ? "" : format_count((uint64_t)number).text);
}

const char *dimension_name(Dimension dimension, const CaseResult *case_result) {
    if (!dimension_is_size(dimension)) {
        const char *noun = parameter_noun(case_result->problem, dimension.parameter);
        return noun != NULL ? noun : dimension.parameter;
    }
    if (case_result->cells >= 1) {
        return "cells";
    }
    return *case_result->unit != '\0' ? case_result->unit : "size";
}

void dimension_append_named(Dimension dimension, const CaseResult *case_result, const char *values,
                            GString *text) {
    static const char *const plurals[] = {"cells", "steps", "threads", NULL};
    const char *name = dimension_name(dimension, case_result);
    const bool is_own_noun = g_strv_contains(plurals, name) ||
                             parameter_noun(case_result->problem, dimension.parameter) != NULL;
    const bool is_unit = dimension_is_size(dimension) && name == case_result->unit;
    if (!is_own_noun && !is_unit) {
        g_string_append_printf(text, "%s %s", name, values);
        return;
    }
    const size_t first_word = strcspn(name, " ");
    const bool drops_s = is_own_noun && strcmp(values, "1") == 0 && name[first_word - 1] == 's';
    g_string_append_printf(text, "%s %.*s%s", values, (int)(first_word - drops_s), name,
                           name + first_word);
}

char *dimension_describe(Dimension dimension, const CaseResult *case_result) {
    g_autofree char *value = dimension_value(dimension, case_result);
    GString *text = g_string_new(NULL);
    if (*value != '\0') {
        dimension_append_named(dimension, case_result, value, text);
    }
    return g_string_free(text, FALSE);
}

char *size_describe_cost(const CaseResult *case_result) {
    if (case_result->cells >= 1) {
        return g_strdup(case_result->steps >= 1 ? "time per cell and step" : "time per cell");
    }
    if (case_counts_bytes(case_result)) {
        return g_strdup("time per byte");
    }
    /* A user names the unit in the plural, and no rule finds the singular of every word. */
    if (*case_result->unit != '\0') {
        return g_strconcat("time for each of the ", case_result->unit, NULL);
    }
    return g_strdup("time per unit of size");
}

GArray *case_dimensions(const CaseResult *case_result) {
    GArray *dimensions = g_array_new(FALSE, FALSE, sizeof(Dimension));
    if (!isnan(dimension_number(DIMENSION_SIZE, case_result))) {
        g_array_append_vals(dimensions, &DIMENSION_SIZE, 1);
    }
    for (guint i = 0; i < case_result->settings.count; i++) {
        const Dimension dimension = {case_result->settings.items[i].name};
        if (!case_setting_is_build(case_result, dimension.parameter)) {
            g_array_append_val(dimensions, dimension);
        }
    }
    return dimensions;
}

char *dimensions_describe(const GArray *dimensions, const CaseResult *case_result) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < dimensions->len; i++) {
        g_autofree char *part =
            dimension_describe(g_array_index(dimensions, Dimension, i), case_result);
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", part);
    }
    return g_string_free(text, FALSE);
}
