/* One contestant's times along a series, and how they grow with the size. */
#pragma once

#include "bench/lab/analyze/results.h"

typedef struct {
    guint index;   /* of its case in the series */
    double number; /* that case's size or value; NAN for a word */
    /* Along the size, this is the time for one unit of work, such as one cell in one step. Along a
     * parameter it is the whole time. */
    Estimate time;
    Estimate whole_time;
    double steps;  /* at least 1 */
    double memory; /* the bytes that a solve works in; NAN if the results do not say */
    double bytes_per_second;
} CurvePoint;

/* The points of one contestant in one run. Runs get separate curves, because another machine or
 * another day has another speed. */
typedef struct {
    const char *name, *label, *build;
    const RunInfo *run;
    GArray *points; /* of CurvePoint, in the order of the series */
    /* It skips steps at some size, so its time divided by the steps is not the time of a step. */
    bool skips_steps;
    const char *failure; /* such as "wrong on big", if its code fails anywhere; or NULL */

    /* Filled in by curve_fit. A run that decides may leave its slowest sizes with too few rounds
     * for an interval, so the exponent and the rise are of the points up to `last_fitted`. The
     * exponent starts at `first_fitted`. */
    guint first_fitted, last_fitted;
    Estimate exponent;           /* of the size in the time; NAN unless it has an interval */
    const char *why_no_exponent; /* if that is NAN */
    guint cheapest;              /* the point at which a unit of work takes the least time */
    /* The factor by which that time rises from `cheapest` to `last_fitted`, or NAN if no rise is
     * shown. */
    double rise;
} Curve;

/* A curve without points, for the caller to add them to. */
Curve *curve_new(const ContestantResult *contestant);
void curve_free(Curve *curve);

/* Fits the exponent and finds the rise. The curve must run along the size. */
void curve_fit(Curve *curve);

/* The size at which its memory first grows past that many bytes, between two of its points. NAN if
 * it does not. */
double curve_outgrows(const Curve *curve, double bytes);

static inline bool curve_rises(const Curve *curve) {
    return !isnan(curve->rise);
}

static inline bool curve_is_fitted_whole(const Curve *curve) {
    return curve->last_fitted + 1 == curve->points->len;
}

static inline CurvePoint curve_point(const Curve *curve, guint index) {
    return g_array_index(curve->points, CurvePoint, index);
}

static inline CurvePoint curve_last(const Curve *curve) {
    return curve_point(curve, curve->points->len - 1);
}
