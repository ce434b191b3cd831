#include "bench/present/canvas.h"

#include <math.h>

#include "bench/present/gnuplot.h"
#include "bench/present/lettering.h"

enum { MOST_CAPTION_LINES = 4 };

static const double BOLD_WIDENING = 1.17;
static const double SHRINKING = 0.97; /* of the type, from one try to the next */

typedef struct {
    double size;
    bool bold;
} Font;

static void write_in(Canvas *canvas, double x, double y, Pen pen, Font font,
                     const char *const *lines) {
    static const char *const alignments[] = {"left", "center", "right"};
    for (guint i = 0; lines[i] != NULL; i++) {
        gnuplot_quote(g_string_append(canvas->labels, "set label "), lines[i]);
        g_string_append_printf(
            canvas->labels, " at %.2f, %.2f %s font 'sans-serif%s,%.2f' textcolor rgb %u front\n",
            x, y + i * LINE_HEIGHT * font.size, alignments[pen.alignment], font.bold ? " Bold" : "",
            font.size, pen.rgb);
    }
}

void canvas_write(Canvas *canvas, double x, double y, Pen pen, const char *const *lines) {
    write_in(canvas, x, y, pen, (Font){canvas->em, false}, lines);
}

void canvas_stroke(Canvas *canvas, Stroke stroke, Box ends, uint32_t rgb) {
    g_string_append_printf(canvas->strokes[stroke], "%.2f %.2f %.2f %.2f %u\n", ends.left, ends.top,
                           ends.right - ends.left, ends.bottom - ends.top, rgb);
}

void canvas_box(Canvas *canvas, Box box, uint32_t rgb) {
    g_string_append_printf(canvas->boxes, "%.2f %.2f %.2f %.2f %u\n", box.left, box.right, box.top,
                           box.bottom, rgb);
}

void canvas_mark(Canvas *canvas, double x, double y, uint32_t marker, double radius, uint32_t rgb) {
    g_string_append_printf(canvas->marks, "%.2f %.2f %u %.2f %u\n", x, y, marker,
                           radius * canvas->em, rgb);
}

/* Centred on `x`, unless that would take it over an edge of the picture. */
static void write_near(Canvas *canvas, double x, double y, const char *text) {
    const double half = (lettering_width(text) / 2 + 0.3) * canvas->em;
    canvas_write(canvas, fmax(half, fmin(x, canvas->width - half)), y,
                 (Pen){ALIGN_CENTRE, FAINT_INK}, (const char *const[]){text, NULL});
}

void canvas_axis(Canvas *canvas, Box plot, const Axis *axis, const char *caption) {
    const double em = canvas->em;
    const double length = plot.right - plot.left;
    g_autoptr(GArray) ticks = axis_ticks(axis, length / em);
    for (guint i = 0; i < ticks->len; i++) {
        const Tick *tick = &g_array_index(ticks, Tick, i);
        const double x = plot.left + tick->place * length;
        canvas_stroke(canvas, STROKE_RULE, (Box){x, plot.top, x, plot.bottom + 0.2 * em}, GRID_INK);
        write_near(canvas, x, plot.bottom + 0.95 * em, tick->label.text);
    }
    canvas_stroke(canvas, STROKE_RULE, (Box){plot.left, plot.bottom, plot.right, plot.bottom},
                  FAINT_INK);
    g_auto(GStrv) lines = lettering_wrap(caption, canvas->width / em - 1, 1);
    write_near(canvas, plot.left + length / 2, plot.bottom + 2.3 * em, lines[0]);
}

/* A title's lines are made about equally long, so that no word is left alone on the last. */
static GStrv wrap_caption(const Canvas *canvas, const char *text, Font font) {
    const double width = (canvas->area.right - canvas->area.left) / font.size;
    text = text != NULL ? text : "";
    return font.bold ? lettering_wrap_evenly(text, width / BOLD_WIDENING, MOST_CAPTION_LINES)
                     : lettering_wrap(text, width, MOST_CAPTION_LINES);
}

/* Returns where the next thing can start. */
static double write_caption(Canvas *canvas, double top, const char *text, Font font, uint32_t rgb) {
    g_auto(GStrv) lines = wrap_caption(canvas, text, font);
    write_in(canvas, canvas->area.left, top + LINE_HEIGHT * font.size / 2, (Pen){ALIGN_LEFT, rgb},
             font, (const char *const *)lines);
    return top + g_strv_length(lines) * LINE_HEIGHT * font.size;
}

static void canvas_clear(Canvas *canvas) {
    g_string_free(canvas->labels, TRUE);
    g_string_free(canvas->boxes, TRUE);
    g_string_free(canvas->marks, TRUE);
    for (Stroke stroke = 0; stroke < STROKE_KINDS; stroke++) {
        g_string_free(canvas->strokes[stroke], TRUE);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Canvas, canvas_clear)

static GString *script_of(const Canvas *canvas, PictureSize size) {
    GString *script = g_string_new(canvas->labels->str);
    gnuplot_number(script, "width", size.width);
    gnuplot_number(script, "height", size.height);
    gnuplot_number(script, "zoom", size.zoom);
    gnuplot_number(script, "stroke", canvas->em / 15);
    g_string_append_printf(script,
                           "$boxes << END\n%sEND\n$marks << END\n%sEND\n$rules << END\n%sEND\n"
                           "$lines << END\n%sEND\n$dashes << END\n%sEND\n",
                           canvas->boxes->str, canvas->marks->str,
                           canvas->strokes[STROKE_RULE]->str, canvas->strokes[STROKE_LINE]->str,
                           canvas->strokes[STROKE_DASHES]->str);
    return script;
}

/* A slide is read from afar, so its type starts large. On a page it starts as the body's does. */
static double largest_type(PictureSize size) {
    return size.height > 0 ? fmin(size.width / 44, size.height / 25) : size.width / 54;
}

/* The script, or NULL if the content needs smaller type. */
static GString *try_type(const Captions *captions, Painter *paint, const void *content,
                         PictureSize size, double em) {
    const double largest = largest_type(size);
    const double margin = largest;
    g_auto(Canvas)
        canvas = {.em = em,
                  .is_smallest = em < largest * (size.height > 0 ? 0.45 : 0.8),
                  .area = {margin, margin, size.width - margin, INFINITY},
                  .width = size.width,
                  .labels = g_string_new(NULL),
                  .boxes = g_string_new(NULL),
                  .marks = g_string_new(NULL),
                  .strokes = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)}};
    /* The title shrinks by less than the rest. */
    const Font title = {1.2 * sqrt(em * largest), true};
    const Font plain = {em, false};
    const double below_title = write_caption(&canvas, 0.7 * margin, captions->title, title, INK);
    g_autofree char *subtitle = g_strjoin(" ", captions->question, captions->setting, NULL);
    canvas.area.top =
        write_caption(&canvas, below_title + 0.2 * em, subtitle, plain, FAINT_INK) + 0.7 * em;
    g_auto(GStrv) footnote = wrap_caption(&canvas, captions->footnote, plain);
    const double foot = (g_strv_length(footnote) * LINE_HEIGHT + 0.3) * em + 0.6 * margin;
    canvas.area.bottom = size.height > 0 ? size.height - foot : INFINITY;
    if (!paint(&canvas, content)) {
        return NULL;
    }
    write_caption(&canvas, canvas.area.bottom + 0.3 * em, captions->footnote, plain, INK);
    size.height = size.height > 0 ? size.height : ceil(canvas.area.bottom + foot);
    return script_of(&canvas, size);
}

GString *canvas_draw(const Captions *captions, Painter *paint, const void *content,
                     PictureSize size, const char *format, GError **error) {
    g_autoptr(GString) script = NULL;
    for (uint32_t tries = 0; script == NULL; tries++) {
        script =
            try_type(captions, paint, content, size, largest_type(size) * pow(SHRINKING, tries));
    }
    return gnuplot_draw(script, "chart", format, error);
}
