#include "bench/report/charts/bar_chart.h"

#include "bench/lab/analyze/rounds.h"

enum { BINS = 60 };

static const double HISTOGRAM_HEIGHT = 3.2; /* ems */
static const double SHORTEST_BAR = 0.15;    /* in ems, so that its colour still shows */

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
    Bar bar = {.value = value, .rgb = GREY, .case_result = case_result};
    for (guint i = 0; i < MARKER_COUNT; i++) {
        bar.marks[i] = NAN;
    }
    axis_cover(&chart->axis, value.middle);
    axis_cover(&chart->axis, value.low);
    axis_cover(&chart->axis, value.high);
    g_array_append_val(chart->bars, bar);
    return &g_array_index(chart->bars, Bar, chart->bars->len - 1);
}

/* Returns the index of the setup's marker, or MARKER_COUNT if the markers have run out. A key's
 * entry has no-break spaces, so that it stays on one line. */
static guint marker_for(BarChart *chart, const char *label) {
    guint index = 0;
    while (index < MARKER_COUNT && chart->setups[index] != NULL && chart->setups[index] != label) {
        index++;
    }
    if (index < MARKER_COUNT && chart->setups[index] == NULL) {
        chart->setups[index] = label;
        g_autoptr(GString) entry = g_string_new(NULL);
        g_string_printf(entry, "%s %s", marker_letter(marker_at(index)), label);
        g_string_replace(entry, " ", "\u00A0", 0);
        chart->captions.key = bar_chart_text(chart, "%s%s%s", index > 0 ? chart->captions.key : "",
                                             index > 0 ? "\u00A0\u00A0 " : "", entry->str);
    }
    return index;
}

void bar_chart_add_mark(BarChart *chart, Bar *bar, const Setup *setup, double value) {
    const guint index = marker_for(chart, setup->label);
    if (index < MARKER_COUNT) {
        bar->marks[index] = value;
        axis_cover(&chart->axis, value);
    }
    if (isnan(bar->value.middle)) {
        bar->value = without_interval(value);
    } else if (!isnan(value)) {
        const double end = bar->value.middle;
        bar->value.middle = CLAMP(value, fmin(chart->origin, end), fmax(chart->origin, end));
    }
}

double bar_chart_row_height(const BarChart *chart) {
    return chart->shows_runs ? HISTOGRAM_HEIGHT : LINE_HEIGHT;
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

/* The marks stand at different heights, so that equal values do not hide each other. */
static void mark_setups(const BarChart *chart, const Bar *bar, BarSpace space, GArray *marks) {
    guint count = 0;
    while (count < MARKER_COUNT && chart->setups[count] != NULL) {
        count++;
    }
    for (guint i = 0; i < count; i++) {
        const Box at = {.left = axis_place(&chart->axis, bar->marks[i]),
                        .top = space.middle + ((i + 0.5) / count - 0.5) * space.thickness};
        if (!isnan(bar->marks[i])) {
            marks_add(marks, (Mark){MARK_POINT, at, INK, chart->setups[i], .marker = marker_at(i),
                                    .radius = 0.22});
        }
    }
}

/* A bin with any run in it is high enough to be seen, so that a thin tail shows too. */
static void mark_runs(const BarChart *chart, const Bar *bar, BarSpace space, GArray *marks) {
    g_autoptr(GArray) times = contestant_run_times(bar->contestant);
    const double middle = median((double *)times->data, times->len);
    guint counts[BINS] = {0};
    guint most = 0;
    for (guint i = 0; i < times->len; i++) {
        const double percent = 100 * (g_array_index(times, double, i) / middle - 1);
        const guint bin = (guint)CLAMP(axis_place(&chart->axis, percent) * BINS, 0, BINS - 1);
        counts[bin]++;
        most = MAX(most, counts[bin]);
    }
    const double bottom = space.middle + space.thickness / 2;
    for (guint bin = 0; bin < BINS; bin++) {
        const double height = fmax(space.thickness * counts[bin] / most, SHORTEST_BAR);
        if (counts[bin] > 0) {
            marks_add_shape(marks, MARK_BOX,
                            (Box){(double)bin / BINS, bottom - height, (bin + 0.9) / BINS, bottom},
                            bar->rgb);
        }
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
    } else if (chart->shows_runs) {
        mark_runs(chart, bar, space, marks);
    } else if (!isnan(bar->value.middle)) {
        mark_bar(chart, bar, space, marks);
        mark_setups(chart, bar, space, marks);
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
