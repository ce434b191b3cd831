#include "bench/report/charts/curve_picture.h"

#include <math.h>

#include "bench/report/charts/curves.h"
#include "bench/report/charts/lettering.h"

enum { MOST_CURVES = 24, MOST_LINES = 3 };

/* Up to this many curves all have a line down from each of their cache marks. */
enum { MOST_PLUMBED = 3 };

enum { BAND_INK = 0xFAF5E4 };

/* In ems. */
static const double WIDEST_KEY = 17, MARK_WIDTH = 1.3, KEY_GAP = 0.45, LOWEST_PLOT = 10,
                    USUAL_PLOT = 20;
static const double CACHE_ROW = 1.25, REMARK_SIZE = 0.85, NARROWEST_PLOT = 22;
static const double PLAIN_GAP = 2, RATE_GAP = 7;          /* between the plot and the key */
static const double TICK_WIDTH = 4.5, NARROWEST_KEY = 11; /* which its last remark needs */

typedef struct {
    const Series *series;
    Palette *palette;
    CurveAxes axes;
    const GArray *cache_rows;
} CurveChart;

static Paint paint_at(const CurveChart *chart, guint index) {
    return curve_paint(chart->series, chart->palette, series_curve_at(chart->series, index));
}

/* A curve's lines in the key. */
typedef struct {
    GStrv label, remarks;
} KeyEntry;

static KeyEntry key_entry(const CurveChart *chart, guint index) {
    const Curve *curve = series_curve_at(chart->series, index);
    g_autofree char *label = curve_label(chart->series, curve);
    return (KeyEntry){lettering_wrap(label, WIDEST_KEY, MOST_LINES),
                      curve_remarks(chart->series, curve)};
}

static void key_entry_clear(KeyEntry *entry) {
    g_strfreev(entry->label);
    g_strfreev(entry->remarks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KeyEntry, key_entry_clear)

static double key_entry_height(const KeyEntry *entry) {
    return (g_strv_length(entry->label) + g_strv_length(entry->remarks) * REMARK_SIZE) *
               LINE_HEIGHT +
           KEY_GAP;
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
    const GArray *points = series_curve_at(chart->series, index)->points;
    const Paint paint = paint_at(chart, index);
    double last_x = 0;
    double last_y = 0;
    for (guint p = 0; p < points->len; p++) {
        const Point point = g_array_index(points, Point, p);
        const double x = x_at(plot, curve_place(&chart->axes, index, point));
        const double y = y_at(plot, chart, point.time.middle);
        canvas_mark(canvas, x, y, paint.marker, 0.27, paint.rgb);
        if (!isnan(point.time.low)) {
            draw_interval(canvas, x, y_at(plot, chart, point.time.high),
                          y_at(plot, chart, point.time.low), paint.rgb);
        }
        if (p > 0 && !chart->series->has_words) {
            canvas_stroke(canvas, SHAPE_LINE, (Box){last_x, last_y, x, y}, paint.rgb);
        }
        last_x = x;
        last_y = y;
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

/* Where a curve passes that place on its way from one point to the next. */
static double y_on_curve(Box plot, const CurveChart *chart, CacheMark mark) {
    const Curve *curve = series_curve_at(chart->series, mark.curve);
    guint next = 1;
    while (next + 1 < curve->points->len &&
           curve_place(&chart->axes, mark.curve, curve_point(curve, next)) < mark.place) {
        next++;
    }
    const Point before = curve_point(curve, next - 1);
    const Point after = curve_point(curve, next);
    const double start = curve_place(&chart->axes, mark.curve, before);
    const double share =
        (mark.place - start) / (curve_place(&chart->axes, mark.curve, after) - start);
    return y_at(plot, chart,
                before.time.middle * pow(after.time.middle / before.time.middle, share));
}

/* Of many curves, the lines would hide them, so only the one with the cliff has any. */
static bool is_plumbed(const Series *series, guint index) {
    return series->curves->len <= MOST_PLUMBED ||
           series_curve_at(series, index) == series_cliff(series);
}

/* A row for each cache above the plot, with the marks of the first `count` curves. */
static void draw_caches(Canvas *canvas, Box plot, const CurveChart *chart, guint count) {
    const double em = canvas->em;
    for (guint r = 0; r < chart->cache_rows->len; r++) {
        const CacheRow *row = &g_array_index(chart->cache_rows, CacheRow, r);
        const double y = plot.top - (1.5 + r * CACHE_ROW) * em;
        g_autofree char *label = g_strconcat("outgrows ", row->label.text, NULL);
        canvas_box(canvas, (Box){plot.left, y - 0.5 * em, plot.right, y + 0.5 * em}, BAND_INK);
        canvas_write(canvas, plot.right + 0.6 * em, y, canvas_pen(canvas, ALIGN_LEFT, FAINT_INK),
                     label);
        for (guint m = 0; m < row->marks->len; m++) {
            const CacheMark mark = g_array_index(row->marks, CacheMark, m);
            const Paint paint = paint_at(chart, mark.curve);
            const double x = x_at(plot, mark.place);
            if (mark.curve >= count) {
                continue;
            }
            canvas_mark(canvas, x, y, paint.marker, 0.3, paint.rgb);
            if (is_plumbed(chart->series, mark.curve)) {
                canvas_stroke(canvas, SHAPE_DASHES, (Box){x, y, x, y_on_curve(plot, chart, mark)},
                              paint.rgb);
            }
        }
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
        canvas_write(canvas, plot.right + 0.6 * em, y - 0.2 * em,
                     canvas_pen(canvas, ALIGN_LEFT, FAINT_INK),
                     curve_rate_label(&chart->axes, tick).text);
    }
    g_autofree char *caption = curve_time_caption(&chart->axes);
    g_auto(GStrv) lines = lettering_wrap(caption, (panel->area.right - panel->area.left) / em, 1);
    canvas_write(canvas, panel->area.left, panel->area.top + LINE_HEIGHT * em / 2,
                 canvas_pen(canvas, ALIGN_LEFT, FAINT_INK), lines[0]);
}

/* How many curves have room in a key of that height. */
static guint count_fitting(const CurveChart *chart, double height) {
    guint count = 0;
    for (; count < MIN(chart->series->curves->len, MOST_CURVES); count++) {
        g_auto(KeyEntry) entry = key_entry(chart, count);
        height -= key_entry_height(&entry);
        if (height < 0) {
            break;
        }
    }
    return count;
}

static double key_width(const CurveChart *chart) {
    double width = NARROWEST_KEY;
    for (guint i = 0; i < MIN(chart->series->curves->len, MOST_CURVES); i++) {
        g_auto(KeyEntry) entry = key_entry(chart, i);
        for (char **line = entry.label; *line != NULL; line++) {
            width = fmax(width, lettering_width(*line));
        }
        for (char **line = entry.remarks; *line != NULL; line++) {
            width = fmax(width, lettering_width(*line) * REMARK_SIZE);
        }
    }
    return MARK_WIDTH + width;
}

/* In the order of the lines' right ends, the slowest at the top. Returns where it ends. */
static double draw_key(Canvas *canvas, double left, double top, const CurveChart *chart,
                       guint count) {
    const double em = canvas->em;
    for (guint i = count; i-- > 0;) {
        g_auto(KeyEntry) entry = key_entry(chart, i);
        const Paint paint = paint_at(chart, i);
        canvas_mark(canvas, left + 0.4 * em, top + LINE_HEIGHT * em / 2, paint.marker, 0.35,
                    paint.rgb);
        canvas_write_lines(canvas, left + MARK_WIDTH * em, top + LINE_HEIGHT * em / 2,
                           canvas_pen(canvas, ALIGN_LEFT, INK), entry.label);
        const Pen small = {ALIGN_LEFT, FAINT_INK, REMARK_SIZE * em, false};
        canvas_write_lines(canvas, left + MARK_WIDTH * em,
                           top + (g_strv_length(entry.label) + REMARK_SIZE / 2) * LINE_HEIGHT * em,
                           small, entry.remarks);
        top += key_entry_height(&entry) * em;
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
    const double beside = chart->axes.has_rates ? RATE_GAP : PLAIN_GAP;
    const double above = 2.4 + chart->cache_rows->len * CACHE_ROW;
    Box plot = {panel->area.left + TICK_WIDTH * em, panel->area.top + above * em,
                key_left - beside * em, panel->area.bottom - AXIS_HEIGHT * em};
    const double height = (plot.bottom - plot.top) / em;
    const guint count = count_fitting(chart, height - LINE_HEIGHT);
    if (!panel->is_smallest &&
        (height < LOWEST_PLOT || plot.right - plot.left < NARROWEST_PLOT * em ||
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
    draw_caches(canvas, plot, chart, count);
    for (guint i = 0; i < count; i++) {
        draw_curve(canvas, plot, chart, i);
    }
    return true;
}

GString *curve_picture(const Series *series, const char *title, const char *setting,
                       Palette *palette, PictureSize size, const char *format, GError **error) {
    const CurveAxes axes = curve_axes(series);
    g_autoptr(GArray) cache_rows = curve_cache_rows(&axes);
    const CurveChart chart = {series, palette, axes, cache_rows};
    g_autofree char *footnote = curve_footnote(&axes);
    const Captions captions = {title, series_case(series, 0)->question, setting, footnote};
    return panel_draw(&captions, paint, &chart, size, format, error);
}
