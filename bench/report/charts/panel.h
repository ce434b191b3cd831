/* A chart between its title and its footnote. Its type is the largest with which everything fits.
 */
#pragma once

#include "bench/report/charts/axis.h"
#include "bench/report/charts/canvas.h"

/* A height of 0 follows the content. */
#define PICTURE_USUAL_SIZE ((PictureSize){880, 0, 2})

typedef struct {
    const char *title;
    const char *question, *setting; /* they share the line below it; the question may be empty */
    const char *footnote;           /* or NULL */
} Captions;

typedef struct {
    Canvas *canvas;
    bool is_smallest; /* there will be no try with smaller type */
    Box area;         /* between the captions; an infinite bottom is for the painter to set */
    double width;     /* of the picture */
} Panel;

/* Draws a grid in `plot`, and below it the ticks and the caption, which take AXIS_HEIGHT ems. */
#define AXIS_HEIGHT 3.0
void panel_axis(const Panel *panel, Box plot, const GArray *ticks, const char *caption);

/* Fills the area. Returns false if that needs smaller type. With the smallest it must leave out
 * what does not fit. */
typedef bool Painter(Panel *panel, const void *content);

/* As canvas_draw. */
GString *panel_draw(const Captions *captions, Painter *paint, const void *content, PictureSize size,
                    const char *format, GError **error);
