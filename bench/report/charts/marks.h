/* The layout of a plot, as a list of marks: its bars, lines, points, grid and tick labels.
 *
 * A chart is laid out once, by bar_chart.c or curve_chart.c, and comes out in two ways. panel.c
 * puts the marks on gnuplot's canvas, and pages/chart_html.c writes them as SVG within a page.
 * Neither of those two knows a scale or a result. They add only the table or the key around the
 * plot, which a picture must fit by itself and a page leaves to the browser.
 *
 * A page does not know how wide its plot will be. So a mark's horizontal places are shares of that
 * width, from 0 to 1. Its vertical places are in ems below the plot's top. A mark may lie outside
 * the plot, as the labels of an axis do. */
#pragma once

#include "bench/report/charts/axis.h"
#include "bench/report/charts/canvas.h"

typedef enum {
    MARK_BOX,
    /* These four run from the left top corner of the mark's box to its right bottom one. */
    MARK_RULE, /* a thin line in the background */
    MARK_FIT,  /* a thin line in a pale tint of its colour */
    MARK_LINE,
    MARK_DASHES,
    MARK_INTERVAL, /* an upright error bar, from the top of the box to its bottom */
    /* These two are at the left top corner. */
    MARK_POINT,
    MARK_LABEL, /* in faint ink, with its middle at that height */
} MarkKind;

/* A label that is not centred on its place keeps this many ems away from it. */
#define LABEL_OFFSET 0.6

typedef struct {
    MarkKind kind;
    Box at;
    uint32_t rgb;        /* a page replaces each of canvas.h's inks by a colour of its theme */
    const char *text;    /* a label's words, or what a page shows when a point is pointed at */
    const char *variant; /* that the mark belongs to, for a page's filter; or NULL */
    Alignment alignment; /* of a label */
    Marker marker;       /* of a point */
    double radius;       /* of a point, in ems */
} Mark;

enum { MARKER_COUNT = 8 };

/* The markers in the order in which they are given out. They start again after MARKER_COUNT. */
Marker marker_at(guint index);

/* The letter of that shape, for a key or a page. */
const char *marker_letter(Marker marker);

/* An empty array of Mark. */
GArray *marks_new(void);

/* The array keeps a copy of the mark's text. */
void marks_add(GArray *marks, Mark mark);

/* Adds a box, a rule, a line or dashes that belong to no variant. */
void marks_add_shape(GArray *marks, MarkKind kind, Box at, uint32_t rgb);

void marks_add_label(GArray *marks, double x, double y, Alignment alignment, const char *text);

/* Adds the horizontal axis of a plot that is `height` ems high: a line along its bottom, and for
 * each Tick a grid line with the label below it. */
void marks_add_axis(GArray *marks, const GArray *ticks, double height);
