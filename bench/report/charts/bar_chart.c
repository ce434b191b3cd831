#include "bench/report/charts/bar_chart.h"

BarChart *bar_chart_new(Unit unit, const char *axis_caption, Palette *palette) {
    const bool ratios = unit == UNIT_RATIO || unit == UNIT_LEAD;
    const double origin = ratios ? 1 : 0;
    BarChart *chart = g_new(BarChart, 1);
    *chart = (BarChart){.bars = g_array_new(FALSE, FALSE, sizeof(Bar)),
                        .axis = axis_new(unit, ratios, origin),
                        .axis_caption = axis_caption,
                        .origin = origin,
                        .floor = NAN,
                        .palette = palette,
                        .texts = g_string_chunk_new(1024)};
    return chart;
}

void bar_chart_free(BarChart *chart) {
    g_array_unref(chart->bars);
    g_string_chunk_free(chart->texts);
    g_free(chart);
}

const char *bar_chart_take(BarChart *chart, char *text) {
    const char *kept = text != NULL ? g_string_chunk_insert(chart->texts, text) : NULL;
    g_free(text);
    return kept;
}

const char *bar_chart_text(BarChart *chart, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return bar_chart_take(chart, text);
}

void bar_chart_add_columns(BarChart *chart, const char *alignment, const char *const *headings) {
    for (; *alignment != '\0'; alignment++) {
        if (*alignment == '|') {
            chart->columns_before = chart->column_count;
        } else {
            chart->columns[chart->column_count++] = (BarColumn){
                .heading = *headings++, .alignment = *alignment == 'r' ? ALIGN_RIGHT : ALIGN_LEFT};
        }
    }
}

Bar *bar_chart_add(BarChart *chart, const CaseResult *case_result, Estimate value) {
    const Bar bar = {.value = value, .rgb = GREY, .case_result = case_result};
    axis_cover(&chart->axis, value.middle);
    axis_cover(&chart->axis, value.low);
    axis_cover(&chart->axis, value.high);
    g_array_append_val(chart->bars, bar);
    return &g_array_index(chart->bars, Bar, chart->bars->len - 1);
}

bool bar_chart_uses(const BarChart *chart, guint column) {
    for (guint i = 0; i < chart->bars->len; i++) {
        const char *cell = bar_at(chart, i)->cells[column];
        if (cell != NULL && *cell != '\0') {
            return true;
        }
    }
    return false;
}
