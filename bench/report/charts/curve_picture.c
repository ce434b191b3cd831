#include "bench/report/charts/curve_picture.h"

#include <math.h>

#include "bench/report/charts/lettering.h"

enum { MOST_CURVES = 24, MOST_LINES = 3 };

/* All these sizes are in ems. */
static const double NARROWEST_PLOT = 22, LOWEST_PLOT = 16, USUAL_PLOT_HEIGHT = 20;
static const double LEFT_MARGIN = 4.5;           /* holds the labels of the time axis */
static const double PLAIN_GAP = 2, RATE_GAP = 7; /* to the key; the wider one holds throughputs */
static const double NARROWEST_KEY = 11;          /* holds the words "24 more are left out." */
static const double WIDEST_KEY = 17, MARKER_WIDTH = 1.3, KEY_GAP = 0.45, REMARK_SIZE = 0.85;

static GStrv wrap_label(const KeyEntry *entry) {
    return lettering_wrap(entry->label, WIDEST_KEY, MOST_LINES);
}

static double entry_height(const KeyEntry *entry) {
    g_auto(GStrv) label = wrap_label(entry);
    const double lines = g_strv_length(label) + g_strv_length(entry->remarks) * REMARK_SIZE;
    return lines * LINE_HEIGHT + KEY_GAP;
}

/* How many curves have room in a key of that height. */
static guint count_fitting(const CurveChart *chart, double height) {
    guint count = 0;
    for (; count < MIN(chart->key->len, MOST_CURVES); count++) {
        height -= entry_height(curve_chart_key(chart, count));
        if (height < 0) {
            break;
        }
    }
    return count;
}

static double key_width(const CurveChart *chart) {
    double width = NARROWEST_KEY;
    for (guint i = 0; i < MIN(chart->key->len, MOST_CURVES); i++) {
        const KeyEntry *entry = curve_chart_key(chart, i);
        g_auto(GStrv) label = wrap_label(entry);
        for (char **line = label; *line != NULL; line++) {
            width = fmax(width, lettering_width(*line));
        }
        for (char **line = entry->remarks; *line != NULL; line++) {
            width = fmax(width, lettering_width(*line) * REMARK_SIZE);
        }
    }
    return MARKER_WIDTH + width;
}

/* The key lists the first `count` curves as their right ends lie, with the slowest at the top.
 * Returns the key's bottom. */
static double draw_key(Canvas *canvas, double left, double top, const CurveChart *chart,
                       guint count) {
    const double em = canvas->em;
    for (guint i = count; i-- > 0;) {
        const KeyEntry *entry = curve_chart_key(chart, i);
        g_auto(GStrv) label = wrap_label(entry);
        canvas_mark(canvas, left + 0.4 * em, top + LINE_HEIGHT * em / 2, entry->paint.marker, 0.35,
                    entry->paint.rgb);
        canvas_write_lines(canvas, left + MARKER_WIDTH * em, top + LINE_HEIGHT * em / 2,
                           canvas_pen(canvas, ALIGN_LEFT, INK), label);
        const Pen small = {ALIGN_LEFT, FAINT_INK, REMARK_SIZE * em, false};
        canvas_write_lines(canvas, left + MARKER_WIDTH * em,
                           top + (g_strv_length(label) + REMARK_SIZE / 2) * LINE_HEIGHT * em, small,
                           entry->remarks);
        top += entry_height(entry) * em;
    }
    if (count < chart->key->len) {
        g_autofree char *remark = g_strdup_printf("%u more are left out.", chart->key->len - count);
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
    Box plot = {panel->area.left + LEFT_MARGIN * em,
                panel->area.top + (LINE_HEIGHT + chart->headroom) * em,
                key_left - (chart->has_rates ? RATE_GAP : PLAIN_GAP) * em,
                panel->area.bottom - AXIS_HEIGHT * em};
    const double width = (plot.right - plot.left) / em;
    const double room = (plot.bottom - plot.top) / em; /* infinite if the height is left open */
    const guint count = count_fitting(chart, room - LINE_HEIGHT);
    if (!panel->is_smallest && (room < LOWEST_PLOT || width < NARROWEST_PLOT ||
                                count < MIN(chart->key->len, MOST_CURVES))) {
        return false;
    }
    const double key_bottom = draw_key(canvas, key_left, plot.top, chart, count);
    if (isinf(room)) {
        plot.bottom = fmax(key_bottom, plot.top + USUAL_PLOT_HEIGHT * em);
        panel->area.bottom = plot.bottom + AXIS_HEIGHT * em;
    }
    const CurveSpace space = {width, (plot.bottom - plot.top) / em, .has_right_margin = true,
                              .curves = count};
    g_autoptr(GArray) marks = curve_chart_marks(chart, space);
    panel_draw_plot(panel, plot, marks, chart->value_caption);
    g_auto(GStrv) caption =
        lettering_wrap(chart->time_caption, (panel->area.right - panel->area.left) / em, 1);
    canvas_write(canvas, panel->area.left, panel->area.top + LINE_HEIGHT * em / 2,
                 canvas_pen(canvas, ALIGN_LEFT, FAINT_INK), caption[0]);
    return true;
}

GString *curve_picture(const CurveChart *chart, const PictureStyle *style, GError **error) {
    return panel_draw(chart->captions, paint, chart, style, error);
}
