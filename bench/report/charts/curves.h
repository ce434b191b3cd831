/* What the picture of a series' curves shares with its chart in the report. */
#pragma once

#include "bench/lab/analyze/series.h"
#include "bench/report/charts/axis.h"
#include "bench/report/charts/palette.h"

typedef struct {
    const Series *series;
    Axis values; /* unless the cases are spaced evenly */
    bool is_even;
    Axis time;
    bool has_rates; /* its times are per byte, so each is a throughput too */
} CurveAxes;

/* The series must have a curve. */
CurveAxes curve_axes(const Series *series);

/* From 0 at the left to 1 at the right: of the case at an index, and of a point of a curve. Among
 * words the curves stand side by side, in a slot for each. */
double curve_place_of_case(const CurveAxes *axes, guint index);
double curve_place(const CurveAxes *axes, guint curve, Point point);

/* Of Tick, for a horizontal axis of that many ems. */
GArray *curve_ticks(const CurveAxes *axes, double length);

/* The throughput at a tick of the time axis, such as "2 GB/s"; empty without `has_rates`. */
Formatted curve_rate_label(const CurveAxes *axes, const Tick *tick);

/* Such as "cells (log scale)", and "time per cell (log scale, 95% intervals)". New strings. */
char *curve_axis_caption(const CurveAxes *axes);
char *curve_time_caption(const CurveAxes *axes);

/* Where a curve's memory outgrows a cache of the machine that measured it. */
typedef struct {
    guint curve;
    double place;
} CacheMark;

typedef struct {
    guint level;     /* from 1 */
    Formatted label; /* "L2 512 KiB" */
    GArray *marks;   /* of CacheMark */
} CacheRow;

/* Of CacheRow: one for each cache that a curve along the size outgrows, the smallest first. */
GArray *curve_cache_rows(const CurveAxes *axes);

/* How to read the chart; may be empty. A new string. */
char *curve_footnote(const CurveAxes *axes);

static inline Paint curve_paint(const Series *series, Palette *palette, const Curve *curve) {
    return palette_paint(palette, series_case(series, 0)->problem, curve->name);
}

/* For a key, beside its label: such as "ends at 2.10 GB/s" and "exponent 0.98 to 1.05". */
GStrv curve_remarks(const Series *series, const Curve *curve);
