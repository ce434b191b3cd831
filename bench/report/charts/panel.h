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
    const char *footnote;           /* one short line; or NULL */
    const char *explanation;        /* a page shows this longer text as its footnote; or NULL */
    const char *machine;            /* a sentence that follows the setting; or NULL */
    const char *key;                /* what the marks stand for; or NULL */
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

/* What the person who asks for a picture chooses. */
typedef struct {
    PictureSize size;
    const char *format;  /* "svg", "png" or "pdf" */
    const char *title;   /* in place of the chart's own; or NULL */
    bool is_linear;      /* curves get linear axes */
    const char *machine; /* as in Captions */
} PictureStyle;

#define PICTURE_USUAL_STYLE ((PictureStyle){.size = PICTURE_USUAL_SIZE, .format = "svg"})

/* Returns the picture, or NULL after a failure. */
GString *panel_draw(Captions captions, Painter *paint, const void *content,
                    const PictureStyle *style, GError **error);
