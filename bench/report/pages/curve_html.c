#include "bench/report/pages/curve_html.h"

#include <math.h>

#include "bench/report/charts/curves.h"
#include "bench/report/pages/page.h"

static const double SHORTEST_AXIS = 20; /* in ems, on a phone */

enum { CACHE_ROW = 14 }; /* pixels */

static void append_grid(const CurveAxes *axes, GString *out) {
    g_autoptr(GArray) values = curve_ticks(axes, SHORTEST_AXIS);
    g_autoptr(GArray) times = axis_ticks(&axes->time, SHORTEST_AXIS);
    for (guint i = 0; i < values->len; i++) {
        const Tick *tick = &g_array_index(values, Tick, i);
        const double x = 100 * tick->place;
        page_append(out,
                    "<line class=grid x1=%.1f%% x2=%.1f%% y2=100%% /><text class=value x=%.1f%% "
                    "y=100%% dy=18>%s</text>",
                    x, x, x, tick->label.text);
    }
    for (guint i = 0; i < times->len; i++) {
        const Tick *tick = &g_array_index(times, Tick, i);
        const double y = 100 - 100 * tick->place;
        page_append(out,
                    "<line class=grid y1=%.1f%% y2=%.1f%% x2=100%% /><text class=time x=-8 "
                    "y=%.1f%% dy=3>%s</text>",
                    y, y, y, tick->label.text);
        if (axes->has_rates) {
            page_append(out, "<text class=time x=100%% y=%.1f%% dy=-3>%s</text>", y,
                        curve_rate_label(axes, tick).text);
        }
    }
}

static double y_at(const CurveAxes *axes, double time) {
    return 100 - 100 * axis_place(&axes->time, time);
}

static void append_point(const CurveAxes *axes, const Curve *curve, Point point, double x,
                         GString *out) {
    g_autofree char *value =
        dimension_describe(axes->series->along, series_case(axes->series, point.index));
    if (!isnan(point.time.low)) {
        page_append(out, "<line class=interval x1=%.1f%% x2=%.1f%% y1=%.1f%% y2=%.1f%% />", x, x,
                    y_at(axes, point.time.low), y_at(axes, point.time.high));
    }
    page_append(out, "<circle cx=%.1f%% cy=%.1f%% r=2.5><title>%s at %s: %s</title></circle>", x,
                y_at(axes, point.time.middle), curve->label, value,
                format_time(point.time.middle).text);
}

static void append_curve(const CurveAxes *axes, guint index, uint32_t rgb, GString *out) {
    const Curve *curve = series_curve_at(axes->series, index);
    page_append(out, "\n<g data-variant=\"%s\" stroke=#%06x fill=#%06x>", curve->name, rgb, rgb);
    double last_x = 0;
    double last_y = 0;
    for (guint p = 0; p < curve->points->len; p++) {
        const Point point = g_array_index(curve->points, Point, p);
        const double x = 100 * curve_place(axes, index, point);
        const double y = y_at(axes, point.time.middle);
        if (p > 0 && !axes->series->has_words) {
            page_append(out, "<line x1=%.1f%% y1=%.1f%% x2=%.1f%% y2=%.1f%% />", last_x, last_y, x,
                        y);
        }
        append_point(axes, curve, point, x, out);
        last_x = x;
        last_y = y;
    }
    g_string_append(out, "</g>");
}

static void append_crossings(const CurveAxes *axes, GString *out) {
    for (guint i = 0; i < axes->series->crossings->len; i++) {
        const Crossing crossing = g_array_index(axes->series->crossings, Crossing, i);
        const double left = 100 * curve_place_of_case(axes, crossing.before);
        const double right = 100 * curve_place_of_case(axes, crossing.after);
        page_append(out, "<rect x=%.1f%% width=%.1f%% y=-8 height=4 />", left, right - left);
    }
}

/* A strip above the plot, with a row for each cache. It is as wide as the plot, as every svg here.
 */
static void append_caches(const CurveAxes *axes, Palette *palette, GString *out) {
    g_autoptr(GArray) rows = curve_cache_rows(axes);
    if (rows->len == 0) {
        return;
    }
    page_append(out, "<svg class=caches style=\"height:%upx;margin-bottom:0\">",
                rows->len * CACHE_ROW);
    for (guint r = 0; r < rows->len; r++) {
        const CacheRow *row = &g_array_index(rows, CacheRow, r);
        const guint y = (rows->len - r) * CACHE_ROW - CACHE_ROW / 2;
        page_append(
            out,
            "<line class=grid y1=%u y2=%u x2=100%% /><text class=time x=-8 y=%u dy=3>L%u</text>", y,
            y, y, row->level);
        for (guint m = 0; m < row->marks->len; m++) {
            const CacheMark mark = g_array_index(row->marks, CacheMark, m);
            const Curve *curve = series_curve_at(axes->series, mark.curve);
            page_append(out,
                        "<g data-variant=\"%s\" fill=#%06x><circle cx=%.1f%% cy=%u r=3.5><title>%s "
                        "outgrows %s</title></circle></g>",
                        curve->name, curve_paint(axes->series, palette, curve).rgb,
                        100 * mark.place, y, curve->label, row->label.text);
        }
    }
    g_string_append(out, "</svg>\n");
}

void curve_html_append(const Series *series, Palette *palette, GString *out) {
    const CurveAxes axes = curve_axes(series);
    g_autofree char *caption = curve_axis_caption(&axes);
    g_autofree char *footnote = curve_footnote(&axes);
    g_autofree char *time_caption = curve_time_caption(&axes);
    g_autoptr(GString) key = g_string_new(NULL);
    append_caches(&axes, palette, g_string_append(out, "<figure class=curves>\n"));
    page_append(out, "<svg role=img aria-label=\"%s against the %s\">", time_caption, caption);
    append_grid(&axes, out);
    append_crossings(&axes, out);
    for (guint c = series->curves->len; c-- > 0;) {
        const Curve *curve = series_curve_at(series, c);
        const uint32_t rgb = curve_paint(series, palette, curve).rgb;
        g_autofree char *label = curve_label(series, curve);
        g_auto(GStrv) remarks = curve_remarks(series, curve);
        append_curve(&axes, c, rgb, out);
        page_append(key, "<li class=swatch data-variant=\"%s\" style=\"--colour:#%06x\">%s",
                    curve->name, rgb, label);
        if (*remarks != NULL) {
            g_autofree char *joined = g_strjoinv(", ", remarks);
            page_append(key, " (%s)", joined);
        }
    }
    g_string_append_printf(out, "</svg>\n<figcaption><ul>%s</ul>\n", key->str);
    page_append(out, "The %s against the %s. %s</figcaption>\n</figure>\n", time_caption, caption,
                footnote);
}
