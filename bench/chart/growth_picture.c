#include "bench/chart/growth_picture.h"

#include <math.h>

#include "bench/chart/growth.h"
#include "bench/chart/lettering.h"

enum { MOST_CURVES = 24, MOST_LINES = 3 };

/* In ems. */
static const double WIDEST_KEY = 17, MARK_WIDTH = 1.3, KEY_GAP = 0.45, LOWEST_PLOT = 10,
                    USUAL_PLOT = 20;
static const double TICK_WIDTH = 4.5, NARROWEST_KEY = 11; /* which its last remark needs */

typedef struct {
    const Series *series;
    Palette *palette;
    GrowthAxes axes;
} Growth;

static const Curve *curve_at(const Growth *growth, guint index) {
    return g_ptr_array_index(growth->series->curves, index);
}

static Paint paint_at(const Growth *growth, guint index) {
    return palette_paint(growth->palette, series_case(growth->series, 0)->problem,
                         curve_at(growth, index)->name);
}

static GStrv wrap_key(const Growth *growth, guint index) {
    g_autofree char *text = growth_describe(growth->series, curve_at(growth, index));
    return lettering_wrap(text, WIDEST_KEY, MOST_LINES);
}

static void draw_curve(Canvas *canvas, Box plot, const Growth *growth, guint index) {
    const GArray *points = curve_at(growth, index)->points;
    const Paint paint = paint_at(growth, index);
    Box ends = {0};
    for (guint p = 0; p < points->len; p++) {
        const Point point = g_array_index(points, Point, p);
        ends = (Box){ends.right, ends.bottom,
                     plot.left +
                         axis_place(&growth->axes.cells, point.cells) * (plot.right - plot.left),
                     plot.bottom - axis_place(&growth->axes.time, point.ns_per_step) *
                                       (plot.bottom - plot.top)};
        canvas_mark(canvas, ends.right, ends.bottom, paint.marker, 0.27, paint.rgb);
        if (p > 0) {
            canvas_stroke(canvas, SHAPE_LINE, ends, paint.rgb);
        }
    }
}

static void draw_time_axis(const Panel *panel, Box plot, const Growth *growth) {
    Canvas *canvas = panel->canvas;
    const double em = canvas->em;
    /* One above the other, labels need half the room that they do side by side. */
    g_autoptr(GArray) ticks = axis_ticks(&growth->axes.time, 2 * (plot.bottom - plot.top) / em);
    for (guint i = 0; i < ticks->len; i++) {
        const Tick *tick = &g_array_index(ticks, Tick, i);
        const double y = plot.bottom - tick->place * (plot.bottom - plot.top);
        canvas_stroke(canvas, SHAPE_RULE, (Box){plot.left, y, plot.right, y}, GRID_INK);
        canvas_write(canvas, plot.left - 0.6 * em, y - 0.2 * em,
                     canvas_pen(canvas, ALIGN_RIGHT, FAINT_INK), tick->label.text);
    }
    canvas_write(canvas, panel->area.left, panel->area.top + LINE_HEIGHT * em / 2,
                 canvas_pen(canvas, ALIGN_LEFT, FAINT_INK), growth->axes.time_caption);
}

/* How many curves have room in a key of that height. */
static guint count_fitting(const Growth *growth, double height) {
    guint count = 0;
    for (; count < MIN(growth->series->curves->len, MOST_CURVES); count++) {
        g_auto(GStrv) lines = wrap_key(growth, count);
        height -= g_strv_length(lines) * LINE_HEIGHT + KEY_GAP;
        if (height < 0) {
            break;
        }
    }
    return count;
}

static double key_width(const Growth *growth) {
    double width = NARROWEST_KEY;
    for (guint i = 0; i < MIN(growth->series->curves->len, MOST_CURVES); i++) {
        g_autofree char *text = growth_describe(growth->series, curve_at(growth, i));
        width = fmax(width, lettering_width(text));
    }
    return MARK_WIDTH + fmin(width, WIDEST_KEY);
}

/* In the order of the lines' right ends, the slowest at the top. Returns where it ends. */
static double draw_key(Canvas *canvas, double left, double top, const Growth *growth, guint count) {
    const double em = canvas->em;
    for (guint i = count; i-- > 0;) {
        g_auto(GStrv) lines = wrap_key(growth, i);
        const Paint paint = paint_at(growth, i);
        canvas_mark(canvas, left + 0.4 * em, top + LINE_HEIGHT * em / 2, paint.marker, 0.35,
                    paint.rgb);
        canvas_write_lines(canvas, left + MARK_WIDTH * em, top + LINE_HEIGHT * em / 2,
                           canvas_pen(canvas, ALIGN_LEFT, INK), lines);
        top += (g_strv_length(lines) * LINE_HEIGHT + KEY_GAP) * em;
    }
    if (count < growth->series->curves->len) {
        g_autofree char *remark =
            g_strdup_printf("%u more are left out.", growth->series->curves->len - count);
        canvas_write(canvas, left, top + LINE_HEIGHT * em / 2,
                     canvas_pen(canvas, ALIGN_LEFT, FAINT_INK), remark);
    }
    return top + LINE_HEIGHT * em;
}

static bool paint(Panel *panel, const void *content) {
    Canvas *canvas = panel->canvas;
    const Growth *growth = content;
    const double em = canvas->em;
    const double key_left = panel->area.right - key_width(growth) * em;
    Box plot = {panel->area.left + TICK_WIDTH * em, panel->area.top + 2.4 * em, key_left - 2 * em,
                panel->area.bottom - AXIS_HEIGHT * em};
    const double height = (plot.bottom - plot.top) / em;
    const guint count = count_fitting(growth, height - LINE_HEIGHT);
    if (!panel->is_smallest &&
        (height < LOWEST_PLOT || plot.right - plot.left < 1.5 * WIDEST_KEY * em ||
         count < MIN(growth->series->curves->len, MOST_CURVES))) {
        return false;
    }
    const double key_bottom = draw_key(canvas, key_left, plot.top, growth, count);
    if (isinf(height)) {
        plot.bottom = fmax(key_bottom, plot.top + USUAL_PLOT * em);
        panel->area.bottom = plot.bottom + AXIS_HEIGHT * em;
    }
    draw_time_axis(panel, plot, growth);
    panel_axis(panel, plot, &growth->axes.cells, "cells (log scale)");
    for (guint i = 0; i < count; i++) {
        draw_curve(canvas, plot, growth, i);
    }
    return true;
}

GString *growth_picture(const Series *series, const char *setting, Palette *palette,
                        PictureSize size, const char *format, GError **error) {
    const Growth growth = {series, palette, growth_axes(series)};
    const Captions captions = {"How the time grows with the size", series_case(series, 0)->question,
                               setting, GROWTH_FOOTNOTE};
    return panel_draw(&captions, paint, &growth, size, format, error);
}
