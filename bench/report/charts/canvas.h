/* Shapes and texts, in one frame or several, which gnuplot draws with plots/canvas.gp. Places are
 * in pixels from the top left corner, and a colour is 0xRRGGBB. */
#pragma once

#include <stdint.h>

#include "bench/core/base/failure.h"

/* The inks: for text, for lesser text and axes, for grid lines, and for a band in the background.
 */
enum { INK = 0x1F2328, FAINT_INK = 0x57606A, GRID_INK = 0xE0E3E7, BAND_INK = 0xFAF5E4 };

#define LINE_HEIGHT 1.25 /* ems */

/* The kinds of shapes, in the order in which they are drawn. Texts are drawn over them all. */
typedef enum {
    SHAPE_RULE,
    SHAPE_BOX,
    SHAPE_DISC,
    SHAPE_LINE,
    SHAPE_DASHES,
    SHAPE_MARK,
    SHAPE_KINDS
} Shape;

typedef struct {
    double em;                             /* the size of plain text, which lines follow too */
    GString *labels, *shapes[SHAPE_KINDS]; /* of the frame that is being drawn */
    GPtrArray *frames;                     /* the script of each that has ended */
} Canvas;

Canvas canvas_new(double em);
void canvas_clear(Canvas *canvas);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Canvas, canvas_clear)

typedef struct {
    double left, top, right, bottom;
} Box;

void canvas_box(Canvas *canvas, Box box, uint32_t rgb);
void canvas_disc(Canvas *canvas, double x, double y, double radius, uint32_t rgb);

/* A rule, a line or dashes, from the left top corner of `ends` to its right bottom one. */
void canvas_stroke(Canvas *canvas, Shape stroke, Box ends, uint32_t rgb);

/* gnuplot's point types. */
typedef enum {
    MARKER_OPEN_SQUARE = 4,
    MARKER_SQUARE = 5,
    MARKER_RING = 6,
    MARKER_DISC = 7,
    MARKER_OPEN_TRIANGLE = 8,
    MARKER_TRIANGLE = 9,
    MARKER_WEDGE = 11,
    MARKER_DIAMOND = 13,
} Marker;

/* The radius is in ems. */
void canvas_mark(Canvas *canvas, double x, double y, Marker marker, double radius, uint32_t rgb);

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Alignment;

typedef struct {
    Alignment alignment;
    uint32_t rgb;
    double size;
    bool bold;
} Pen;

/* A pen for text of the plain size and weight. */
Pen canvas_pen(const Canvas *canvas, Alignment alignment, uint32_t rgb);

/* `y` is the height of the text's middle, or of the first line's middle if there are several. */
void canvas_write(Canvas *canvas, double x, double y, Pen pen, const char *text);
void canvas_write_lines(Canvas *canvas, double x, double y, Pen pen, GStrv lines);

/* Texts that are written after the last frame has ended appear in every frame. */
void canvas_end_frame(Canvas *canvas);

typedef struct {
    double width, height;
    double zoom; /* a PNG has this many real pixels for each pixel of the layout */
} PictureSize;

/* Returns the picture, or NULL after a failure. `format` is "svg", "png", "pdf" or "gif". */
GString *canvas_draw(const Canvas *canvas, PictureSize size, const char *format, GError **error);
