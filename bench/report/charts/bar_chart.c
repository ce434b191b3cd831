#include "bench/report/charts/bar_chart.h"

#include "bench/lab/analyze/rounds.h"

enum { MOST_DOTS = 100 };

static const double SHORTEST_BAR = 0.15; /* in ems, so that its colour still shows */

BarChart *bar_chart_new(AxisUnit unit, const char *axis_caption, Palette *palette) {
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

char *bar_chart_describe_cut(const BarChart *chart, guint rows) {
    return g_strdup_printf("These are the first %u of %u rows.", rows, chart->bars->len);
}

static void mark_bar(const BarChart *chart, const Bar *bar, BarSpace space, GArray *marks) {
    const double y = space.middle;
    const double start = axis_place(&chart->axis, chart->origin);
    const double end = axis_place(&chart->axis, bar->value.middle);
    const double left = fmin(start, end);
    const double right = left + fmax(fabs(end - start), SHORTEST_BAR / space.width);
    marks_add_shape(marks, MARK_BOX,
                    (Box){left, y - space.thickness / 2, right, y + space.thickness / 2}, bar->rgb);
    if (bar->value.low < bar->value.high) {
        const Box interval = {axis_place(&chart->axis, bar->value.low), y,
                              axis_place(&chart->axis, bar->value.high), y};
        marks_add_shape(marks, MARK_LINE, interval, INK);
    }
}

static void mark_rounds(const BarChart *chart, const Bar *bar, double middle, GArray *marks) {
    g_autoptr(GArray) times = contestant_spread(bar->contestant, MOST_DOTS);
    for (guint i = 0; i < times->len; i++) {
        const double percent =
            contestant_percent_from_median(bar->contestant, g_array_index(times, double, i));
        /* Neighbouring dots take turns at three heights, so that they hide each other less. */
        const Box at = {.left = axis_place(&chart->axis, percent),
                        .top = middle + (i % 3 - 1.0) * 0.3};
        marks_add(marks, (Mark){MARK_POINT, at, bar->rgb, .marker = MARKER_DISC, .radius = 0.17});
    }
}

/* Dashes lead from the row's words to a point at the origin, where the bars change sides. */
static void mark_crossing(const BarChart *chart, double middle, GArray *marks) {
    const double x = axis_place(&chart->axis, chart->origin);
    marks_add_shape(marks, MARK_DASHES, (Box){0, middle, x, middle}, FAINT_INK);
    marks_add(
        marks,
        (Mark){
            MARK_POINT, {.left = x, .top = middle}, INK, .marker = MARKER_DIAMOND, .radius = 0.35});
}

void bar_chart_mark_row(const BarChart *chart, const Bar *bar, BarSpace space, GArray *marks) {
    if (bar->crossing != NULL) {
        mark_crossing(chart, space.middle, marks);
    } else if (chart->shows_rounds) {
        mark_rounds(chart, bar, space.middle, marks);
    } else if (!isnan(bar->value.middle)) {
        mark_bar(chart, bar, space, marks);
    }
}

void bar_chart_mark_guides(const BarChart *chart, double height, GArray *marks) {
    const double origin = axis_place(&chart->axis, chart->origin);
    marks_add_shape(marks, MARK_RULE, (Box){origin, 0, origin, height}, FAINT_INK);
    if (!isnan(chart->floor)) {
        const double x = axis_place(&chart->axis, chart->floor);
        marks_add_shape(marks, MARK_DASHES, (Box){x, 0, x, height}, FAINT_INK);
    }
}
