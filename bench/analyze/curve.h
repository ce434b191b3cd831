/* One contestant's times along a series, and how they grow with the size. */
#pragma once

#include "bench/analyze/results.h"

typedef struct {
    guint index;   /* of its case in the series */
    double number; /* that case's size or value; NAN for a word */
    Estimate time; /* along the size it is per step, if there are steps */
} Point;

/* One contestant in one run: another machine or day has another speed. */
typedef struct {
    const char *name;
    const RunInfo *run;
    GArray *points;      /* of Point, in the order of the series */
    double exponent;     /* the time grows as the size to this power; NAN if it cannot tell */
    bool skips_steps;    /* at some size, so its time per step is not that of a step */
    const char *failure; /* such as "wrong on big", if its code fails anywhere; or NULL */
} Curve;

/* It has no points yet. */
Curve *curve_new(const ContestantResult *contestant);
void curve_free(Curve *curve);

/* Sets the exponent of a curve along the size. */
void curve_fit(Curve *curve);

static inline Point curve_last(const Curve *curve) {
    return g_array_index(curve->points, Point, curve->points->len - 1);
}
