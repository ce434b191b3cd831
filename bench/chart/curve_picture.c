#include "bench/chart/curve_picture.h"

#include <math.h>

#include "bench/chart/curves.h"
#include "bench/chart/lettering.h"

enum { MOST_CURVES = 24, MOST_LINES = 3 };

/* In ems. */
static const double WIDEST_KEY = 17, MARK_WIDTH = 1.3, KEY_GAP = 0.45, LOWEST_PLOT = 10,
                    USUAL_PLOT = 20;
static const double TICK_WIDTH = 4.5, NARROWEST_KEY = 11; /* which its last remark needs */

typedef struct {
    const Series *series;
    Palette *palette;
    CurveAxes axes;
} CurveChart;

static const Curve *curve_at(const CurveChart *chart, guint index) {
    return g_ptr_array_index(chart->series->curves, index);
}

static Paint paint_at(const CurveChart *chart, guint index) {
    return palette_paint(chart->palette, series_case(chart->series, 0)->problem,
                         curve_at(chart, index)->name);
}

static GStrv wrap_key(const CurveChart *chart, guint index) {
    g_autofree char *text = curve_describe(chart->series, curve_at(chart, index));
    return lettering_wrap(text, WIDEST_KEY, MOST_LINES);
}

static double x_at(Box plot, double place) {
    return plot.left + place * (plot.right - plot.left);
}

static double y_at(Box plot, const CurveChart *chart, double time) {
    return plot.bottom - axis_place(&chart->axes.time, time) * (plot.bottom - plot.top);
}

static void draw_interval(Canvas *canvas, double x, double top, double bottom, uint32_t rgb) {
    const double half = 0.35 * canvas->em;
    canvas_stroke(canvas, SHAPE_RULE, (Box){x, top, x, bottom}, rgb);
    canvas_stroke(canvas, SHAPE_RULE, (Box){x - half, top, x + half, top}, rgb);
    canvas_stroke(canvas, SHAPE_RULE, (Box){x - half, bottom, x + half, bottom}, rgb);
}

static void draw_curve(Canvas *canvas, Box plot, const CurveChart *chart, guint index) {
    const GArray *points = curve_at(chart, index)->points;
    const Paint paint = paint_at(chart, index);
    Box ends = {0};
    for (guint p = 0; p < points->len; p++) {
        const Point point = g_array_index(points, Point, p);
        const double x = x_at(plot, curve_place(&chart->axes, index, point));
        ends = (Box){ends.right, ends.bottom, x, y_at(plot, chart, point.time.middle)};
        canvas_mark(canvas, x, ends.bottom, paint.marker, 0.27, paint.rgb);
        if (!isnan(point.time.low)) {
            draw_interval(canvas, x, y_at(plot, chart, point.time.high),
                          y_at(plot, chart, point.time.low), paint.rgb);
        }
        if (p > 0 && !chart->series->has_words) {
            canvas_stroke(canvas, SHAPE_LINE, ends, paint.rgb);
        }
    }
}

/* As a strip above the plot, where it hides nothing. */
static void draw_crossings(Canvas *canvas, Box plot, const CurveChart *chart) {
    for (guint i = 0; i < chart->series->crossings->len; i++) {
        const Crossing crossing = g_array_index(chart->series->crossings, Crossing, i);
        canvas_box(canvas,
                   (Box){x_at(plot, curve_place_of_case(&chart->axes, crossing.before)),
                         plot.top - 0.7 * canvas->em,
                         x_at(plot, curve_place_of_case(&chart->axes, crossing.after)),
                         plot.top - 0.3 * canvas->em},
                   FAINT_INK);
    }
}

static void draw_time_axis(const Panel *panel, Box plot, const CurveChart *chart) {
    Canvas *canvas = panel->canvas;
    const double em = canvas->em;
    /* One above the other, labels need half the room that they do side by side. */
    g_autoptr(GArray) ticks = axis_ticks(&chart->axes.time, 2 * (plot.bottom - plot.top) / em);
    for (guint i = 0; i < ticks->len; i++) {
        const Tick *tick = &g_array_index(ticks, Tick, i);
        const double y = plot.bottom - tick->place * (plot.bottom - plot.top);
        canvas_stroke(canvas, SHAPE_RULE, (Box){plot.left, y, plot.right, y}, GRID_INK);
        canvas_write(canvas, plot.left - 0.6 * em, y - 0.2 * em,
                     canvas_pen(canvas, ALIGN_RIGHT, FAINT_INK), tick->label.text);
    }
    canvas_write(canvas, panel->area.left, panel->area.top + LINE_HEIGHT * em / 2,
                 canvas_pen(canvas, ALIGN_LEFT, FAINT_INK), chart->axes.time_caption);
}

/* How many curves have room in a key of that height. */
static guint count_fitting(const CurveChart *chart, double height) {
    guint count = 0;
    for (; count < MIN(chart->series->curves->len, MOST_CURVES); count++) {
        g_auto(GStrv) lines = wrap_key(chart, count);
        height -= g_strv_length(lines) * LINE_HEIGHT + KEY_GAP;
        if (height < 0) {
            break;
        }
    }
    return count;
}

static double key_width(const CurveChart *chart) {
    double width = NARROWEST_KEY;
    for (guint i = 0; i < MIN(chart->series->curves->len, MOST_CURVES); i++) {
        g_autofree char *text = curve_describe(chart->series, curve_at(chart, i));
        width = fmax(width, lettering_width(text));
    }
    return MARK_WIDTH + fmin(width, WIDEST_KEY);
}

/* In the order of the lines' right ends, the slowest at the top. Returns where it ends. */
static double draw_key(Canvas *canvas, double left, double top, const CurveChart *chart,
                       guint count) {
    const double em = canvas->em;
    for (guint i = count; i-- > 0;) {
        g_auto(GStrv) lines = wrap_key(chart, i);
        const Paint paint = paint_at(chart, i);
        canvas_mark(canvas, left + 0.4 * em, top + LINE_HEIGHT * em / 2, paint.marker, 0.35,
                    paint.rgb);
        canvas_write_lines(canvas, left + MARK_WIDTH * em, top + LINE_HEIGHT * em / 2,
                           canvas_pen(canvas, ALIGN_LEFT, INK), lines);
        top += (g_strv_length(lines) * LINE_HEIGHT + KEY_GAP) * em;
    }
    if (count < chart->series->curves->len) {
        g_autofree char *remark =
            g_strdup_printf("%u more are left out.", chart->series->curves->len - count);
        canvas_write(canvas, left, top + LINE_HEIGHT * em / 2,
                     canvas_pen(canvas, ALIGN_LEFT, FAINT_INK), remark);
    }
    return top + LINE_HEIGHT * em;
}

static bool paint(Panel *panel, const void *content) {
    Canvas *canvas = panel->canvas;
    const CurveChart *chart = content;
    const double em = canvas->em;
    const double key_left = panel->area.right - key_width(chart) * em;
    Box plot = {panel->area.left + TICK_WIDTH * em, panel->area.top + 2.4 * em, key_left - 2 * em,
                panel->area.bottom - AXIS_HEIGHT * em};
    const double height = (plot.bottom - plot.top) / em;
    const guint count = count_fitting(chart, height - LINE_HEIGHT);
    if (!panel->is_smallest &&
        (height < LOWEST_PLOT || plot.right - plot.left < 1.5 * WIDEST_KEY * em ||
         count < MIN(chart->series->curves->len, MOST_CURVES))) {
        return false;
    }
    const double key_bottom = draw_key(canvas, key_left, plot.top, chart, count);
    if (isinf(height)) {
        plot.bottom = fmax(key_bottom, plot.top + USUAL_PLOT * em);
        panel->area.bottom = plot.bottom + AXIS_HEIGHT * em;
    }
    draw_time_axis(panel, plot, chart);
    g_autoptr(GArray) ticks = curve_ticks(&chart->axes, (plot.right - plot.left) / em);
    g_autofree char *caption = curve_axis_caption(&chart->axes);
    panel_axis(panel, plot, ticks, caption);
    draw_crossings(canvas, plot, chart);
    for (guint i = 0; i < count; i++) {
        draw_curve(canvas, plot, chart, i);
    }
    return true;
}

GString *curve_picture(const Series *series, const char *title, const char *setting,
                       Palette *palette, PictureSize size, const char *format, GError **error) {
    const CurveChart chart = {series, palette, curve_axes(series)};
    g_autofree char *footnote = curve_footnote(series);
    const Captions captions = {title, series_case(series, 0)->question, setting, footnote};
    return panel_draw(&captions, paint, &chart, size, format, error);
}
