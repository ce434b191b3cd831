#include "bench/present/growth_html.h"

#include "bench/chart/growth.h"
#include "bench/present/page.h"

static const double SHORTEST_AXIS = 20; /* in ems, on a phone */

static void append_grid(const GrowthAxes *axes, GString *out) {
    g_autoptr(GArray) sizes = axis_ticks(&axes->cells, SHORTEST_AXIS);
    g_autoptr(GArray) times = axis_ticks(&axes->time, SHORTEST_AXIS);
    for (guint i = 0; i < sizes->len; i++) {
        const Tick *tick = &g_array_index(sizes, Tick, i);
        const double x = 100 * tick->place;
        page_append(out,
                    "<line class=grid x1=%.1f%% x2=%.1f%% y2=100%% /><text class=size x=%.1f%% "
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
    }
}

static void append_curve(const GrowthAxes *axes, const Curve *curve, uint32_t rgb, GString *out) {
    page_append(out, "\n<g data-variant=\"%s\" stroke=#%06x fill=#%06x>", curve->name, rgb, rgb);
    double last_x = 0;
    double last_y = 0;
    for (guint p = 0; p < curve->points->len; p++) {
        const Point point = g_array_index(curve->points, Point, p);
        const double x = 100 * axis_place(&axes->cells, point.cells);
        const double y = 100 - 100 * axis_place(&axes->time, point.ns_per_step);
        if (p > 0) {
            page_append(out, "<line x1=%.1f%% y1=%.1f%% x2=%.1f%% y2=%.1f%% />", last_x, last_y, x,
                        y);
        }
        page_append(out, "<circle cx=%.1f%% cy=%.1f%% r=3><title>%s: %.2f ns</title></circle>", x,
                    y, curve->name, point.ns_per_step);
        last_x = x;
        last_y = y;
    }
    g_string_append(out, "</g>");
}

void growth_html_append(const Series *series, Palette *palette, GString *out) {
    const GrowthAxes axes = growth_axes(series);
    g_autoptr(GString) key = g_string_new(NULL);
    page_append(out, "<figure class=growth>\n<svg role=img aria-label=\"%s against the cells\">",
                axes.time_caption);
    append_grid(&axes, out);
    for (guint c = series->curves->len; c-- > 0;) {
        const Curve *curve = g_ptr_array_index(series->curves, c);
        const uint32_t rgb =
            palette_paint(palette, series_case(series, 0)->problem, curve->name).rgb;
        g_autofree char *text = growth_describe(series, curve);
        append_curve(&axes, curve, rgb, out);
        page_append(key, "<li class=swatch data-variant=\"%s\" style=\"--colour:#%06x\">%s",
                    curve->name, rgb, text);
    }
    g_string_append_printf(
        out,
        "</svg>\n<figcaption><ul>%s</ul>\nThe %s against the cells. " GROWTH_FOOTNOTE
        "</figcaption>\n</figure>\n",
        key->str, axes.time_caption);
}
