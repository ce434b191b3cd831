/* What the picture of a series' curves shares with its chart in the report. */
#pragma once

#include "bench/analyze/series.h"
#include "bench/chart/axis.h"

typedef struct {
    const Series *series;
    Axis values; /* unless the cases are spaced evenly */
    bool is_even;
    Axis time;
    const char *time_caption;
} CurveAxes;

/* The series must have a curve. */
CurveAxes curve_axes(const Series *series);

/* From 0 at the left to 1 at the right: of the case at an index, and of a point of a curve. Among
 * words the curves stand side by side, in a slot for each. */
double curve_place_of_case(const CurveAxes *axes, guint index);
double curve_place(const CurveAxes *axes, guint curve, Point point);

/* Of Tick, for a horizontal axis of that many ems. */
GArray *curve_ticks(const CurveAxes *axes, double length);

/* Such as "cells (log scale)". A new string. */
char *curve_axis_caption(const CurveAxes *axes);

/* How to read the chart; may be empty. A new string. */
char *curve_footnote(const Series *series);

/* For a key: "plan (exponent 1.02)". A new string. */
char *curve_describe(const Series *series, const Curve *curve);
