/* The frame of every chart's picture: a title at the top, a footnote at the bottom, and between
 * them an area that a Painter fills. The picture is tried with smaller and smaller type until
 * everything fits. */
#pragma once

#include "bench/report/charts/marks.h"

/* With a height of 0, the picture is as high as its content needs. */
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

/* The ems below a plot that the labels and the caption of its horizontal axis take. */
#define AXIS_HEIGHT 3.0

/* Draws an array of Mark in the box `plot`, and below that the caption of the horizontal axis. */
void panel_draw_plot(const Panel *panel, Box plot, const GArray *marks, const char *caption);

/* Fills the area. Returns false if that needs smaller type. With the smallest it must leave out
 * what does not fit. */
typedef bool Painter(Panel *panel, const void *content);

/* Returns the picture in "svg", "png" or "pdf", or NULL after a failure. */
GString *panel_draw(const Captions *captions, Painter *paint, const void *content, PictureSize size,
                    const char *format, GError **error);
