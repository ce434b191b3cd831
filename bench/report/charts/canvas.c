#include "bench/report/charts/canvas.h"

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"
#include "bench/core/process/child.h"

Canvas canvas_new(double em) {
    Canvas canvas = {
        .em = em, .labels = g_string_new(NULL), .frames = g_ptr_array_new_with_free_func(g_free)};
    for (Shape shape = 0; shape < SHAPE_KINDS; shape++) {
        canvas.shapes[shape] = g_string_new(NULL);
    }
    return canvas;
}

void canvas_clear(Canvas *canvas) {
    g_string_free(canvas->labels, TRUE);
    for (Shape shape = 0; shape < SHAPE_KINDS; shape++) {
        g_string_free(canvas->shapes[shape], TRUE);
    }
    g_ptr_array_unref(canvas->frames);
}

void canvas_box(Canvas *canvas, Box box, uint32_t rgb) {
    g_string_append_printf(canvas->shapes[SHAPE_BOX], "%g %g %g %g %u\n", box.left, box.right,
                           box.top, box.bottom, rgb);
}

void canvas_disc(Canvas *canvas, double x, double y, double radius, uint32_t rgb) {
    g_string_append_printf(canvas->shapes[SHAPE_DISC], "%g %g %.3g %u\n", x, y, radius, rgb);
}

void canvas_stroke(Canvas *canvas, Shape stroke, Box ends, uint32_t rgb) {
    g_string_append_printf(canvas->shapes[stroke], "%g %g %g %g %u\n", ends.left, ends.top,
                           ends.right - ends.left, ends.bottom - ends.top, rgb);
}

void canvas_mark(Canvas *canvas, double x, double y, Marker marker, double radius, uint32_t rgb) {
    g_string_append_printf(canvas->shapes[SHAPE_MARK], "%g %g %u %g %u\n", x, y, marker,
                           radius * canvas->em, rgb);
}

Pen canvas_pen(const Canvas *canvas, Alignment alignment, uint32_t rgb) {
    return (Pen){alignment, rgb, canvas->em, false};
}

/* All but the letters of a text are written as octal escapes, so none of it is ever run. */
void canvas_write(Canvas *canvas, double x, double y, Pen pen, const char *text) {
    static const char *const alignments[] = {"left", "center", "right"};
    if (*text == '\0') {
        return;
    }
    g_string_append(canvas->labels, "set label \"");
    for (; *text != '\0'; text++) {
        g_string_append_printf(canvas->labels, g_ascii_isalpha(*text) ? "%c" : "\\%03o",
                               (guchar)*text);
    }
    g_string_append_printf(canvas->labels,
                           "\" at %g, %g %s font face(%.2f, %d) textcolor rgb %u front\n", x, y,
                           alignments[pen.alignment], pen.size, pen.bold, pen.rgb);
}

void canvas_write_lines(Canvas *canvas, double x, double y, Pen pen, GStrv lines) {
    for (guint i = 0; lines[i] != NULL; i++) {
        canvas_write(canvas, x, y + i * LINE_HEIGHT * pen.size, pen, lines[i]);
    }
}

void canvas_end_frame(Canvas *canvas) {
    static const char *const names[SHAPE_KINDS] = {"rules", "boxes",  "discs",
                                                   "lines", "dashes", "marks"};
    GString *frame = g_string_new(canvas->labels->str);
    g_string_truncate(canvas->labels, 0);
    for (Shape shape = 0; shape < SHAPE_KINDS; shape++) {
        g_string_append_printf(frame, "$%s << END\n%sEND\n", names[shape],
                               canvas->shapes[shape]->str);
        g_string_truncate(canvas->shapes[shape], 0);
    }
    g_ptr_array_add(canvas->frames, g_string_free(frame, FALSE));
}

static bool write_script(const Canvas *canvas, PictureSize size, const char *format,
                         const char *path, GError **error) {
    g_autofree char *template_path = paths_data("plots/canvas.gp");
    g_autoptr(GString) template_text = file_read(template_path, SIZE_MAX, error);
    if (template_text == NULL) {
        return false;
    }
    g_autoptr(GString) script = g_string_new(NULL);
    g_string_printf(script,
                    "picture_format = '%s'; width = %g; height = %g; zoom = %g; em = %f\n%s",
                    format, size.width, size.height, size.zoom, canvas->em, template_text->str);
    for (guint i = 0; i < canvas->frames->len; i++) {
        g_string_append(script, "unset label\n");
        g_string_append(script, g_ptr_array_index(canvas->frames, i));
        g_string_append_printf(script, "%seval draw_frame\n", canvas->labels->str);
    }
    g_string_append(script, "eval finish\n");
    remove(path);
    return file_write(path, script, false, error);
}

GString *canvas_draw(const Canvas *canvas, PictureSize size, const char *format, GError **error) {
    g_autofree char *gnuplot = paths_tool("gnuplot", "gnuplot-nox", error);
    if (gnuplot == NULL || !scratch_open(error)) {
        return NULL;
    }
    g_autofree char *path = scratch_path("canvas.gp");
    const ChildCommand command = {
        .argv = (const char *const[]){gnuplot, "--default-settings", path, NULL},
        .limits.seconds = 120};
    g_auto(Child) child = {0};
    if (!write_script(canvas, size, format, path, error) || !child_run(command, &child, error)) {
        return NULL;
    }
    if (!child_succeeded(&child) || child.output->len == 0) {
        child_blame_tool(&child, "gnuplot", error);
        return NULL;
    }
    return g_steal_pointer(&child.output);
}
