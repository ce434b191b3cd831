#include "bench/report/charts/panel.h"

#include <math.h>

#include "bench/report/charts/lettering.h"

enum { MOST_CAPTION_LINES = 5 };

static const double BOLD_WIDENING = 1.17;
static const double SMALLEST_FOOTNOTE = 0.65; /* ems */
static const double SHRINKING = 0.97;         /* of the type, from one try to the next */

/* Writes the text centred on `x`, but moved inwards if it would cross an edge of the picture. */
static void write_near(const Panel *panel, double x, double y, const char *text) {
    Canvas *canvas = panel->canvas;
    const double half = (lettering_width(text) / 2 + 0.3) * canvas->em;
    canvas_write(canvas, fmax(half, fmin(x, panel->width - half)), y,
                 canvas_pen(canvas, ALIGN_CENTRE, FAINT_INK), text);
}

static void draw_label(const Panel *panel, double x, double y, const Mark *mark) {
    Canvas *canvas = panel->canvas;
    if (mark->alignment == ALIGN_CENTRE) {
        write_near(panel, x, y, mark->text);
        return;
    }
    const double offset = mark->alignment == ALIGN_LEFT ? LABEL_OFFSET : -LABEL_OFFSET;
    canvas_write(canvas, x + offset * canvas->em, y, canvas_pen(canvas, mark->alignment, FAINT_INK),
                 mark->text);
}

static void draw_interval(Canvas *canvas, Box at, uint32_t rgb) {
    const double half = 0.35 * canvas->em; /* of the caps at its ends */
    canvas_stroke(canvas, SHAPE_RULE, at, rgb);
    canvas_stroke(canvas, SHAPE_RULE, (Box){at.left - half, at.top, at.left + half, at.top}, rgb);
    canvas_stroke(canvas, SHAPE_RULE, (Box){at.left - half, at.bottom, at.left + half, at.bottom},
                  rgb);
}

/* Returns the colour halfway between this one and white. */
static uint32_t half_white(uint32_t rgb) {
    return (rgb >> 1 & 0x7F7F7F) | 0x808080;
}

static void draw_mark(const Panel *panel, Box plot, const Mark *mark) {
    Canvas *canvas = panel->canvas;
    const double width = plot.right - plot.left;
    const Box at = {plot.left + mark->at.left * width, plot.top + mark->at.top * canvas->em,
                    plot.left + mark->at.right * width, plot.top + mark->at.bottom * canvas->em};
    switch (mark->kind) {
    case MARK_BOX:
        canvas_box(canvas, at, mark->rgb);
        break;
    case MARK_RULE:
        canvas_stroke(canvas, SHAPE_RULE, at, mark->rgb);
        break;
    case MARK_FIT:
        canvas_stroke(canvas, SHAPE_RULE, at, half_white(mark->rgb));
        break;
    case MARK_LINE:
        canvas_stroke(canvas, SHAPE_LINE, at, mark->rgb);
        break;
    case MARK_DASHES:
        canvas_stroke(canvas, SHAPE_DASHES, at, mark->rgb);
        break;
    case MARK_INTERVAL:
        draw_interval(canvas, at, mark->rgb);
        break;
    case MARK_POINT:
        canvas_mark(canvas, at.left, at.top, mark->marker, mark->radius, mark->rgb);
        break;
    case MARK_LABEL:
        draw_label(panel, at.left, at.top, mark);
        break;
    }
}

void panel_draw_plot(const Panel *panel, Box plot, const GArray *marks, const char *caption) {
    const double em = panel->canvas->em;
    for (guint i = 0; i < marks->len; i++) {
        draw_mark(panel, plot, &g_array_index(marks, Mark, i));
    }
    g_auto(GStrv) lines = lettering_wrap(caption, panel->width / em - 1, 1);
    write_near(panel, (plot.left + plot.right) / 2, plot.bottom + 2.3 * em, lines[0]);
}

/* A title's lines are made about equally long, so that no word is left alone on the last. */
static GStrv wrap_caption(const Panel *panel, const char *text, Pen pen) {
    const double width = (panel->area.right - panel->area.left) / pen.size;
    text = text != NULL ? text : "";
    return pen.bold ? lettering_wrap_evenly(text, width / BOLD_WIDENING, MOST_CAPTION_LINES)
                    : lettering_wrap(text, width, MOST_CAPTION_LINES);
}

/* Returns the bottom of the caption. */
static double write_caption(const Panel *panel, double top, const char *text, Pen pen) {
    g_auto(GStrv) lines = wrap_caption(panel, text, pen);
    canvas_write_lines(panel->canvas, panel->area.left, top + LINE_HEIGHT * pen.size / 2, pen,
                       lines);
    return top + g_strv_length(lines) * LINE_HEIGHT * pen.size;
}

/* The footnote is one line, in smaller type if it needs that. */
static void write_footnote(const Panel *panel, const char *text) {
    const double em = panel->canvas->em;
    const double width = panel->area.right - panel->area.left;
    Pen pen = canvas_pen(panel->canvas, ALIGN_LEFT, INK);
    pen.size = CLAMP(0.99 * width / lettering_width(text), SMALLEST_FOOTNOTE * em, em);
    g_auto(GStrv) lines = lettering_wrap(text, width / pen.size, 1);
    canvas_write_lines(panel->canvas, panel->area.left,
                       panel->area.bottom + (0.3 + LINE_HEIGHT / 2) * em, pen, lines);
}

/* The size of type to try first. A picture with a fixed height is a slide, which is read from afar
 * and so gets large type. Any other goes on a page, and gets the size of a page's text. */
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
    const Pen faint = {ALIGN_LEFT, FAINT_INK, 0.9 * em, false};
    const double below_title = write_caption(&panel, 0.7 * margin, captions->title, title);
    g_autofree char *subtitle =
        g_strjoin(" ", captions->question, captions->setting, captions->machine, NULL);
    const double below_subtitle = write_caption(&panel, below_title + 0.2 * em, subtitle, faint);
    panel.area.top = write_caption(&panel, below_subtitle + (captions->key != NULL ? 0.3 * em : 0),
                                   captions->key, plain) +
                     0.7 * em;
    const bool has_footnote = captions->footnote != NULL && *captions->footnote != '\0';
    const double foot = ((has_footnote ? LINE_HEIGHT : 0) + 0.3) * em + 0.6 * margin;
    panel.area.bottom = has_height ? size->height - foot : INFINITY;
    if (!paint(&panel, content)) {
        return false;
    }
    if (has_footnote) {
        write_footnote(&panel, captions->footnote);
    }
    canvas_end_frame(canvas);
    if (!has_height) {
        size->height = ceil(panel.area.bottom + foot);
    }
    return true;
}

GString *panel_draw(Captions captions, Painter *paint, const void *content,
                    const PictureStyle *style, GError **error) {
    PictureSize size = style->size;
    captions.title = style->title != NULL ? style->title : captions.title;
    captions.machine = style->machine;
    for (uint32_t tries = 0;; tries++) {
        g_auto(Canvas) canvas = canvas_new(largest_type(size) * pow(SHRINKING, tries));
        if (fill(&canvas, &captions, paint, content, &size)) {
            return canvas_draw(&canvas, size, style->format, error);
        }
    }
}
