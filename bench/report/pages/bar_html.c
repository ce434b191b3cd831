#include "bench/report/pages/bar_html.h"

#include "bench/report/pages/links.h"
#include "bench/report/pages/page.h"
#include "bench/report/pages/rounds_html.h"

enum { MOST_GROUPED_ROWS = 60 };

static const double SHORTEST_AXIS = 8;  /* in ems, on a phone */
static const double SHORTEST_BAR = 1.5; /* in percent, so that its colour shows */

static double percent_at(const BarChart *chart, double value) {
    return 100 * axis_place(&chart->axis, value);
}

static void append_variant(const char *problem, const char *name, const char *shown, GString *out) {
    g_autofree char *id = link_to_variant(problem, name);
    page_append(out, "<a href=\"#%s\">%s</a>", id, shown);
}

static void append_upright(const BarChart *chart, double value, const char *class_name,
                           GString *out) {
    g_string_append_printf(out, "<line class=%s x1=%.1f%% x2=%.1f%% y2=100%% />", class_name,
                           percent_at(chart, value), percent_at(chart, value));
}

static void append_bar(const BarChart *chart, const Bar *bar, GString *out) {
    const double start = percent_at(chart, chart->origin);
    g_string_append(out, "<svg aria-hidden=true>");
    if (!isnan(bar->value.middle)) {
        const double end = percent_at(chart, bar->value.middle);
        g_string_append_printf(out, "<rect x=%.1f%% width=%.1f%% y=15%% height=70%% fill=#%06x />",
                               fmin(start, end), fmax(fabs(end - start), SHORTEST_BAR), bar->rgb);
    }
    if (bar->value.low < bar->value.high) {
        g_string_append_printf(out, "<line x1=%.1f%% x2=%.1f%% y1=50%% y2=50%% />",
                               percent_at(chart, bar->value.low),
                               percent_at(chart, bar->value.high));
    }
    if (chart->axis.logarithmic) {
        append_upright(chart, chart->origin, "origin", out);
    }
    if (!isnan(chart->floor)) {
        append_upright(chart, chart->floor, "floor", out);
    }
    if (bar->crossing != NULL) {
        g_string_append_printf(out, "<circle cx=%.1f%% cy=50%% r=4 />", start);
    }
    g_string_append(out, "</svg>");
}

static void append_bar_cell(const BarChart *chart, const Bar *bar, GString *out) {
    g_string_append(out, "<td class=bar>");
    if (bar->contestant == NULL || !bar->contestant->timed) {
        append_bar(chart, bar, out);
        return;
    }
    g_string_append(out, "<details><summary aria-label=rounds>");
    append_bar(chart, bar, out);
    g_string_append(out, "</summary>");
    rounds_html_append(bar, out);
    g_string_append(out, "</details>");
}

typedef struct {
    const BarChart *chart;
    bool used[MOST_BAR_COLUMNS];
    guint before; /* how many of those are before the bars */
    guint width;  /* all of them, and the bars */
} Table;

static const char *class_of(const BarColumn *column) {
    if (column->alignment == ALIGN_RIGHT) {
        return column->is_minor ? " class=\"number minor\"" : " class=number";
    }
    return column->is_minor ? " class=minor" : "";
}

static void append_headings(const Table *table, guint first, guint end, GString *out) {
    for (guint c = first; c < end; c++) {
        const BarColumn *column = &table->chart->columns[c];
        if (table->used[c] && column->variant == NULL) {
            g_string_append_printf(out, "<th%s>", class_of(column));
            page_append(out, "%s", column->heading);
        } else if (table->used[c]) {
            page_append(out, "<th class=\"number side\" style=\"--colour:#%06x\">",
                        palette_paint(table->chart->palette, column->problem, column->variant).rgb);
            append_variant(column->problem, column->variant, column->heading, out);
        }
    }
}

static void append_cells(const Table *table, const Bar *bar, guint first, guint end, GString *out) {
    for (guint c = first; c < end; c++) {
        if (!table->used[c]) {
            continue;
        }
        g_string_append_printf(out, "<td%s>", class_of(&table->chart->columns[c]));
        if (c == 0 && bar->contestant != NULL && !contestant_is_yardstick(bar->contestant)) {
            append_variant(bar->case_result->problem, bar->contestant->name, bar->cells[0], out);
        } else if (bar->cells[c] != NULL) {
            page_append(out, "%s", bar->cells[c]);
        }
    }
}

static void append_row(const Table *table, const Bar *bar, GString *out) {
    const BarChart *chart = table->chart;
    if (bar->group != NULL && bar->case_result == NULL) {
        page_append(out, "<tr class=group><th colspan=%u>%s\n", table->width, bar->group);
    } else if (bar->group != NULL) {
        g_autofree char *id = link_to_case(bar->case_result);
        page_append(out, "<tr class=group><th colspan=%u><a href=\"#%s\">%s</a>\n", table->width,
                    id, bar->group);
    }
    if (bar->crossing != NULL) {
        page_append(out, "<tr class=crossing title=\"%s\"><td colspan=%u>the winner changes",
                    bar->crossing, table->before);
    } else {
        g_string_append(out, "<tr");
        if (bar->case_result != NULL) {
            g_autofree char *exact = rounds_describe_exactly(bar);
            page_append(out, " title=\"%s\"", exact);
        }
        if (bar->contestant != NULL) {
            page_append(out, " data-variant=\"%s\"", bar->contestant->name);
        }
        if (bar->case_result != NULL && bar->contestant != NULL &&
            bar->contestant == bar->case_result->baseline) {
            g_string_append(out, " data-baseline");
        }
        g_string_append_c(out, '>');
        append_cells(table, bar, 0, chart->columns_before, out);
    }
    append_bar_cell(chart, bar, out);
    append_cells(table, bar, chart->columns_before, chart->column_count, out);
    g_string_append_c(out, '\n');
}

static void append_axis(const Table *table, GString *out) {
    g_autoptr(GArray) ticks = axis_ticks(&table->chart->axis, SHORTEST_AXIS);
    page_append(out, "<tr class=axis><td colspan=%u><td class=bar><svg>", table->before);
    for (guint i = 0; i < ticks->len; i++) {
        const Tick *tick = &g_array_index(ticks, Tick, i);
        page_append(out, "<line x1=%.1f%% x2=%.1f%% y2=3 /><text x=%.1f%% y=14>%s</text>",
                    100 * tick->place, 100 * tick->place, 100 * tick->place, tick->label.text);
    }
    g_string_append(out, "</svg>\n");
}

void bar_html_append(const BarChart *chart, GString *out) {
    Table table = {.chart = chart, .width = 1};
    for (guint c = 0; c < chart->column_count; c++) {
        table.used[c] = bar_chart_uses(chart, c);
        if (!table.used[c]) {
            continue;
        }
        table.width++;
        if (c < chart->columns_before) {
            table.before++;
        }
    }
    g_string_append(out, "<table class=bars>\n<tr>");
    append_headings(&table, 0, chart->columns_before, out);
    g_string_append(out, "<td class=bar>");
    append_headings(&table, chart->columns_before, chart->column_count, out);
    /* A chart with groups sums up other tables, so it may leave rows to them. */
    const guint rows = bar_at(chart, 0)->group != NULL ? MIN(chart->bars->len, MOST_GROUPED_ROWS)
                                                       : chart->bars->len;
    for (guint i = 0; i < rows; i++) {
        append_row(&table, bar_at(chart, i), out);
    }
    if (chart->axis_caption != NULL) {
        append_axis(&table, out);
    }
    g_string_append(out, "</table>\n");
    if (rows < chart->bars->len) {
        page_append(out, "<p class=remark>These are the first %u of %u rows.</p>\n", rows,
                    chart->bars->len);
    }
}
