/* A picture under a title, laid out in pixels from its top left corner and drawn by gnuplot. Its
 * type is the largest with which everything fits. */
#pragma once

#include <stdint.h>

#include "bench/present/axis.h"
#include "bench/support/failure.h"

typedef struct {
    double width, height; /* a height of 0 follows the content */
    double zoom;          /* a PNG has this many pixels for each */
} PictureSize;

#define PICTURE_USUAL_SIZE ((PictureSize){880, 0, 2})

typedef struct {
    const char *title;
    const char *question, *setting; /* they share the line below it; the question may be empty */
    const char *footnote;           /* or NULL */
} Captions;

typedef struct {
    double left, top, right, bottom;
} Box;

/* Rules lie behind the boxes, and the others in front of them. */
typedef enum { STROKE_RULE, STROKE_LINE, STROKE_DASHES, STROKE_KINDS } Stroke;

typedef struct {
    double em;        /* the size of plain text */
    bool is_smallest; /* there will be no try with smaller type */
    Box area;         /* between the captions; an infinite bottom is for the painter to set */
    double width;
    GString *labels, *boxes, *marks, *strokes[STROKE_KINDS];
} Canvas;

enum { INK = 0x1F2328, FAINT_INK = 0x57606A, GRID_INK = 0xE0E3E7 };

#define LINE_HEIGHT 1.25 /* ems */

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Alignment;

typedef struct {
    Alignment alignment;
    uint32_t rgb;
} Pen;

/* Writes lines of text, the first with its middle at `y`. */
void canvas_write(Canvas *canvas, double x, double y, Pen pen, const char *const *lines);

/* From the left top corner of `ends` to its right bottom one. */
void canvas_stroke(Canvas *canvas, Stroke stroke, Box ends, uint32_t rgb);
void canvas_box(Canvas *canvas, Box box, uint32_t rgb);

/* `marker` is a point type of gnuplot's, and the radius is in ems. */
void canvas_mark(Canvas *canvas, double x, double y, uint32_t marker, double radius, uint32_t rgb);

/* Draws a grid in `plot`, and below it the ticks and the caption, which take AXIS_HEIGHT ems. */
#define AXIS_HEIGHT 3.0
void canvas_axis(Canvas *canvas, Box plot, const Axis *axis, const char *caption);

/* Fills the area. Returns false if that needs smaller type. With the smallest it must leave out
 * what does not fit. */
typedef bool Painter(Canvas *canvas, const void *content);

/* Returns the picture, or NULL after a failure. `format` is "svg", "png" or "pdf". */
GString *canvas_draw(const Captions *captions, Painter *paint, const void *content,
                     PictureSize size, const char *format, GError **error);
