#include "bench/report/charts/panel.h"

#include <math.h>

#include "bench/report/charts/lettering.h"

enum { MOST_CAPTION_LINES = 5 };

static const double BOLD_WIDENING = 1.17;
static const double SHRINKING = 0.97; /* of the type, from one try to the next */

/* Centred on `x`, unless that would take it over an edge of the picture. */
static void write_near(const Panel *panel, double x, double y, const char *text) {
    Canvas *canvas = panel->canvas;
    const double half = (lettering_width(text) / 2 + 0.3) * canvas->em;
    canvas_write(canvas, fmax(half, fmin(x, panel->width - half)), y,
                 canvas_pen(canvas, ALIGN_CENTRE, FAINT_INK), text);
}

void panel_axis(const Panel *panel, Box plot, const GArray *ticks, const char *caption) {
    Canvas *canvas = panel->canvas;
    const double em = canvas->em;
    const double length = plot.right - plot.left;
    for (guint i = 0; i < ticks->len; i++) {
        const Tick *tick = &g_array_index(ticks, Tick, i);
        const double x = plot.left + tick->place * length;
        canvas_stroke(canvas, SHAPE_RULE, (Box){x, plot.top, x, plot.bottom + 0.2 * em}, GRID_INK);
        write_near(panel, x, plot.bottom + 0.95 * em, tick->label.text);
    }
    canvas_stroke(canvas, SHAPE_RULE, (Box){plot.left, plot.bottom, plot.right, plot.bottom},
                  FAINT_INK);
    g_auto(GStrv) lines = lettering_wrap(caption, panel->width / em - 1, 1);
    write_near(panel, plot.left + length / 2, plot.bottom + 2.3 * em, lines[0]);
}

/* A title's lines are made about equally long, so that no word is left alone on the last. */
static GStrv wrap_caption(const Panel *panel, const char *text, Pen pen) {
    const double width = (panel->area.right - panel->area.left) / pen.size;
    text = text != NULL ? text : "";
    return pen.bold ? lettering_wrap_evenly(text, width / BOLD_WIDENING, MOST_CAPTION_LINES)
                    : lettering_wrap(text, width, MOST_CAPTION_LINES);
}

/* Returns where the next thing can start. */
static double write_caption(const Panel *panel, double top, const char *text, Pen pen) {
    g_auto(GStrv) lines = wrap_caption(panel, text, pen);
    canvas_write_lines(panel->canvas, panel->area.left, top + LINE_HEIGHT * pen.size / 2, pen,
                       lines);
    return top + g_strv_length(lines) * LINE_HEIGHT * pen.size;
}

/* A slide is read from afar, so its type starts large. On a page it starts as the body's does. */
static double largest_type(PictureSize size) {
    return size.height > 0 ? fmin(size.width / 44, size.height / 25) : size.width / 54;
}

/* Returns false if the content needs smaller type. Otherwise `size` has its height. */
static bool fill(Canvas *canvas, const Captions *captions, Painter *paint, const void *content,
                 PictureSize *size) {
    const double em = canvas->em;
    const double largest = largest_type(*size);
    const double margin = largest;
    const bool has_height = size->height > 0;
    Panel panel = {.canvas = canvas,
                   .is_smallest = em < largest * (has_height ? 0.45 : 0.8),
                   .area = {margin, margin, size->width - margin, INFINITY},
                   .width = size->width};
    /* The title shrinks by less than the rest. */
    const Pen title = {ALIGN_LEFT, INK, 1.2 * sqrt(em * largest), true};
    const Pen plain = canvas_pen(canvas, ALIGN_LEFT, INK);
    const Pen faint = canvas_pen(canvas, ALIGN_LEFT, FAINT_INK);
    const double below_title = write_caption(&panel, 0.7 * margin, captions->title, title);
    g_autofree char *subtitle = g_strjoin(" ", captions->question, captions->setting, NULL);
    panel.area.top = write_caption(&panel, below_title + 0.2 * em, subtitle, faint) + 0.7 * em;
    g_auto(GStrv) footnote = wrap_caption(&panel, captions->footnote, plain);
    const double foot = (g_strv_length(footnote) * LINE_HEIGHT + 0.3) * em + 0.6 * margin;
    panel.area.bottom = has_height ? size->height - foot : INFINITY;
    if (!paint(&panel, content)) {
        return false;
    }
    write_caption(&panel, panel.area.bottom + 0.3 * em, captions->footnote, plain);
    canvas_end_frame(canvas);
    if (!has_height) {
        size->height = ceil(panel.area.bottom + foot);
    }
    return true;
}

GString *panel_draw(const Captions *captions, Painter *paint, const void *content, PictureSize size,
                    const char *format, GError **error) {
    for (uint32_t tries = 0;; tries++) {
        g_auto(Canvas) canvas = canvas_new(largest_type(size) * pow(SHRINKING, tries));
        if (fill(&canvas, captions, paint, content, &size)) {
            return canvas_draw(&canvas, size, format, error);
        }
    }
}
