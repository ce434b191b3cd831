#include "bench/report/pages/chart_html.h"

#include "bench/lab/analyze/rounds.h"
#include "bench/report/pages/links.h"
#include "bench/report/pages/page.h"
#include "bench/report/text/verdict_text.h"

/* These sizes are in ems of a plot's labels. The widths are those on a phone, so that the labels of
 * an axis stay apart on any screen. */
static const double NARROWEST_BARS = 8, NARROWEST_CURVES = 20;
static const double ROW_HEIGHT = 1.4, BAR_THICKNESS = 1, CURVES_HEIGHT = 16;
static const double LETTER_FOR_RADIUS = 3; /* the size of type whose markers have a radius of 1 */

enum { MOST_STROKES = 60, STRIP_WIDTH = 200 }; /* of the strip of a bar's rounds */

/* That strip reaches to each side of the median by a multiple of this many percent, so that a small
 * spread looks small. */
static const double REACH_STEP = 10;

/* The inks become the variables of plots/page.css, which dark mode changes. */
static Formatted css_colour(uint32_t rgb) {
    static const struct {
        uint32_t ink;
        Formatted colour;
    } theme[] = {{INK, {"var(--text)"}},
                 {FAINT_INK, {"var(--faint)"}},
                 {GRID_INK, {"var(--rule)"}},
                 {BAND_INK, {"var(--panel)"}}};
    for (size_t i = 0; i < G_N_ELEMENTS(theme); i++) {
        if (theme[i].ink == rgb) {
            return theme[i].colour;
        }
    }
    Formatted colour;
    g_snprintf(colour.text, sizeof colour.text, "#%06x", rgb);
    return colour;
}

/* A shape would be stretched with the plot, so any marker but the disc is a letter. */
static void append_point(const Mark *mark, Box at, GString *out) {
    const Formatted colour = css_colour(mark->rgb);
    const bool is_disc = mark->marker == MARKER_DISC;
    if (is_disc) {
        page_append(out, "<circle style=fill:%s r=%gem cy=%.1f%% cx=%.1f%%>", colour.text,
                    mark->radius, at.top, at.left);
    } else {
        page_append(out, "<text class=point style=fill:%s;font-size:%gem y=%.1f%% x=%.1f%%>%s",
                    colour.text, LETTER_FOR_RADIUS * mark->radius, at.top, at.left,
                    marker_letter(mark->marker));
    }
    if (mark->text != NULL) {
        page_append(out, "<title>%s</title>", mark->text);
    }
    g_string_append(out, is_disc ? "</circle>" : "</text>");
}

/* `at` is in percent of the size of the svg element, so the browser can stretch the plot. */
static void append_mark(const Mark *mark, Box at, GString *out) {
    static const char *const line_classes[] = {[MARK_RULE] = "rule",
                                               [MARK_FIT] = "fit",
                                               [MARK_LINE] = "line",
                                               [MARK_DASHES] = "dashes",
                                               [MARK_INTERVAL] = "interval"};
    static const struct {
        const char *anchor;
        double offset;
    } labels[] = {[ALIGN_LEFT] = {"start", LABEL_OFFSET},
                  [ALIGN_CENTRE] = {"middle", 0},
                  [ALIGN_RIGHT] = {"end", -LABEL_OFFSET}};
    const Formatted colour = css_colour(mark->rgb);
    switch (mark->kind) {
    case MARK_BOX:
        g_string_append_printf(
            out, "<rect x=%.1f%% width=%.1f%% y=%.1f%% height=%.1f%% style=fill:%s />", at.left,
            at.right - at.left, at.top, at.bottom - at.top, colour.text);
        break;
    case MARK_RULE:
    case MARK_FIT:
    case MARK_LINE:
    case MARK_DASHES:
    case MARK_INTERVAL:
        g_string_append_printf(
            out, "<line class=%s x1=%.1f%% x2=%.1f%% y1=%.1f%% y2=%.1f%% style=stroke:%s />",
            line_classes[mark->kind], at.left, at.right, at.top, at.bottom, colour.text);
        break;
    case MARK_POINT:
        append_point(mark, at, out);
        break;
    case MARK_LABEL:
        page_append(out, "<text x=%.1f%% y=%.1f%% dx=%gem text-anchor=%s>%s</text>", at.left,
                    at.top, labels[mark->alignment].offset, labels[mark->alignment].anchor,
                    mark->text);
        break;
    }
}

/* Appends the marks as the content of an svg element that is `height` ems high. Consecutive marks
 * of one variant form a group, which plots/filter.js can hide. */
static void append_marks(const GArray *marks, double height, GString *out) {
    const char *group = NULL;
    for (guint i = 0; i < marks->len; i++) {
        const Mark *mark = &g_array_index(marks, Mark, i);
        if (mark->variant != group && group != NULL) {
            g_string_append(out, "</g>");
        }
        if (mark->variant != group && mark->variant != NULL) {
            page_append(out, "\n<g data-variant=\"%s\">", mark->variant);
        }
        group = mark->variant;
        const Box at = {100 * mark->at.left, 100 * mark->at.top / height, 100 * mark->at.right,
                        100 * mark->at.bottom / height};
        append_mark(mark, at, out);
    }
    g_string_append(out, group != NULL ? "</g>" : "");
}

void chart_html_append_curves(const CurveChart *chart, GString *out) {
    const CurveSpace space = {NARROWEST_CURVES, CURVES_HEIGHT, .has_right_margin = false,
                              .curves = chart->key->len};
    g_autoptr(GArray) marks = curve_chart_marks(chart, space);
    page_append(out,
                "<figure class=curves>\n<svg role=img aria-label=\"%s against the %s\" "
                "style=\"height:%gem;margin-top:%gem\">",
                chart->time_caption, chart->value_caption, space.height, chart->headroom);
    append_marks(marks, space.height, out);
    g_string_append(out, "</svg>\n<figcaption><ul>");
    for (guint c = chart->key->len; c-- > 0;) {
        const KeyEntry *entry = curve_chart_key(chart, c);
        page_append(
            out, "<li class=swatch data-variant=\"%s\" data-marker=%s style=\"--colour:#%06x\">%s",
            entry->variant, marker_letter(entry->paint.marker), entry->paint.rgb, entry->label);
        if (*entry->remarks != NULL) {
            g_autofree char *remarks = g_strjoinv(", ", entry->remarks);
            page_append(out, " (%s)", remarks);
        }
    }
    page_append(out, "</ul>\nThe %s against the %s. %s</figcaption>\n</figure>\n",
                chart->time_caption, chart->value_caption, chart->captions.footnote);
}

/* Nanoseconds, with every digit that the results have. */
static Formatted format_exactly(double nanoseconds) {
    const double hundredths = round(nanoseconds * 100);
    Formatted exact;
    g_snprintf(exact.text, sizeof exact.text, "%s.%02.0f",
               format_count((uint64_t)(hundredths / 100)).text, fmod(hundredths, 100));
    return exact;
}

static void append_exact(const ContestantResult *one, GString *text) {
    g_string_append_printf(text, "%s: %s %s ns", one->name,
                           one->time.middle == one->median_ns ? "median" : "time",
                           format_exactly(one->time.middle).text);
    if (!isnan(one->time.low)) {
        g_string_append_printf(text, " (95%% interval %s to %s)",
                               format_exactly(one->time.low).text,
                               format_exactly(one->time.high).text);
    }
}

/* The tooltip of a row: the exact time of its contestant, or else those of the two fastest in its
 * case. A new string of plain text. */
static char *describe_exactly(const Bar *bar) {
    GString *text = g_string_new(NULL);
    const Lead *lead = &bar->case_result->lead;
    if (bar->contestant != NULL && bar->contestant->timed) {
        append_exact(bar->contestant, text);
    } else if (bar->contestant == NULL && lead->ahead_count > 0) {
        append_exact(lead->ahead[0], text);
        if (lead->runner_up != NULL) {
            g_string_append_c(text, '\n');
            append_exact(lead->runner_up, text);
        }
        if (lead->margin.verdict != VERDICT_NONE) {
            g_string_append_printf(text, "\nratio: %.4f", lead->margin.ratio.middle);
            append_interval(&lead->margin, text);
        }
    }
    return g_string_free(text, FALSE);
}

static double reach_for(double percent) {
    return REACH_STEP * fmax(ceil(fabs(percent) / REACH_STEP), 1);
}

/* Appends a strip with a stroke for each round of the row's contestant, and then their range in
 * words. The contestant must have a time. */
static void append_rounds(const Bar *bar, GString *out) {
    const double median = bar->contestant->median_ns;
    g_autoptr(GArray) times = contestant_spread(bar->contestant, G_MAXUINT);
    g_autoptr(GArray) shown = contestant_spread(bar->contestant, MOST_STROKES);
    const double quickest = g_array_index(shown, double, 0);
    const double slowest = g_array_index(shown, double, shown->len - 1);
    const ChartAxis axis = {UNIT_PERCENT, false,
                            -reach_for(contestant_percent_from_median(bar->contestant, quickest)),
                            reach_for(contestant_percent_from_median(bar->contestant, slowest))};
    page_append(out,
                "<div class=rounds><svg aria-hidden=true viewBox=\"0 0 %d 4\" "
                "preserveAspectRatio=none><path stroke=#%06x d=\"",
                STRIP_WIDTH, bar->rgb);
    for (guint i = 0; i < shown->len; i++) {
        const double percent =
            contestant_percent_from_median(bar->contestant, g_array_index(shown, double, i));
        page_append(out, "M%.0f 0v3", STRIP_WIDTH * axis_place(&axis, percent));
    }
    page_append(out, "\"/><path class=median d=\"M%.0f 0v5\"/></svg>",
                STRIP_WIDTH * axis_place(&axis, 0));
    page_append(out, "<span>−%.0f%%</span><span>+%.0f%%</span></div>%s", -axis.low, axis.high,
                counted(times->len, "round").text);
    if (times->len > 1) {
        page_append(out, ", from %s to %s", format_time(quickest).text, format_time(slowest).text);
    }
    page_append(out, ", around the median of %s ns", format_exactly(median).text);
}

static void append_variant(const char *problem, const char *name, const char *shown, GString *out) {
    g_autofree char *id = link_to_variant(problem, name);
    page_append(out, "<a href=\"#%s\">%s</a>", id, shown);
}

/* The browser sets the height of each row, so each bar is a small plot of its own. */
static void append_bar(const BarChart *chart, const Bar *bar, GString *out) {
    g_autoptr(GArray) marks = marks_new();
    const double more = bar_chart_row_height(chart) - LINE_HEIGHT;
    const double height = ROW_HEIGHT + more;
    bar_chart_mark_guides(chart, height, marks);
    bar_chart_mark_row(chart, bar, (BarSpace){NARROWEST_BARS, height / 2, BAR_THICKNESS + more},
                       marks);
    g_string_append_printf(out, "<svg aria-hidden=true%s>", more > 0 ? " class=tall" : "");
    append_marks(marks, height, out);
    g_string_append(out, "</svg>");
}

static void append_bar_cell(const BarChart *chart, const Bar *bar, GString *out) {
    g_string_append(out, "<td class=bar>");
    if (bar->contestant == NULL || !bar->contestant->timed || chart->shows_runs) {
        append_bar(chart, bar, out);
        return;
    }
    g_string_append(out, "<details><summary aria-label=rounds>");
    append_bar(chart, bar, out);
    g_string_append(out, "</summary>");
    append_rounds(bar, out);
    g_string_append(out, "</details>");
}

typedef struct {
    const BarChart *chart;
    bool used[MOST_BAR_COLUMNS];
    guint before; /* how many of the used columns come before the bars */
    guint width;  /* the number of used columns, and one for the bars */
} BarTable;

static const char *class_of(const BarColumn *column) {
    if (column->alignment == ALIGN_RIGHT) {
        return column->is_minor ? " class=\"number minor\"" : " class=number";
    }
    return column->is_minor ? " class=minor" : "";
}

static void append_headings(const BarTable *table, guint first, guint end, GString *out) {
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

static void append_cells(const BarTable *table, const Bar *bar, guint first, guint end,
                         GString *out) {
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

static void append_row(const BarTable *table, const Bar *bar, GString *out) {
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
            g_autofree char *exact = describe_exactly(bar);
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

/* The axis has a row of its own, below a plot of no height. */
static void append_axis(const BarTable *table, GString *out) {
    g_autoptr(GArray) ticks = axis_ticks(&table->chart->axis, NARROWEST_BARS);
    g_autoptr(GArray) marks = marks_new();
    marks_add_axis(marks, ticks, 0);
    page_append(out, "<tr class=axis><td colspan=%u><td class=bar><svg>", table->before);
    append_marks(marks, ROW_HEIGHT, out);
    g_string_append(out, "</svg>\n");
}

void chart_html_append_bars(const BarChart *chart, GString *out) {
    BarTable table = {.chart = chart, .width = 1};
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
    /* A chart with groups sums up the tables of several cases. Those tables have every row, so this
     * one may be cut short. */
    const guint rows =
        bar_at(chart, 0)->group != NULL ? MIN(chart->bars->len, MOST_BAR_ROWS) : chart->bars->len;
    for (guint i = 0; i < rows; i++) {
        append_row(&table, bar_at(chart, i), out);
    }
    if (chart->axis_caption != NULL) {
        append_axis(&table, out);
    }
    g_string_append(out, "</table>\n");
    if (rows < chart->bars->len) {
        g_autofree char *remark = bar_chart_describe_cut(chart, rows);
        page_append(out, "<p class=remark>%s</p>\n", remark);
    }
}
