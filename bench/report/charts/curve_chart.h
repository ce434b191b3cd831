/* The chart of a series, before it becomes a picture or HTML: a curve for each contestant's time,
 * with its intervals. Above the plot, a grey bar shows where the winner changes.
 *
 * A series along the size has two charts. The first shows whole times, with a faint line for each
 * fitted growth. The second shows the time for a unit of work, and a row for each cache shows where
 * the contestants' memory outgrows it. */
#pragma once

#include "bench/lab/analyze/series.h"
#include "bench/report/charts/palette.h"
#include "bench/report/charts/panel.h"

/* What the chart's key says of one curve. */
typedef struct {
    const char *variant;
    char *label;
    GStrv remarks; /* such as "ends at 2.10 GB/s" and "exponent 0.98 to 1.05" */
    Paint paint;
    bool is_dashed; /* it is of another build than the first */
} KeyEntry;

typedef struct {
    bool is_per_unit; /* only for a series along the size */
    bool is_linear;
} CurveView;

typedef struct {
    const Series *series;
    CurveView view;
    bool is_per_step; /* its sizes differ in their steps, so each whole time is divided by those */
    Captions captions;
    const char *value_caption; /* such as "cells (log scale)" */
    const char *time_caption;  /* such as "time per cell (log scale, 95% intervals)" */
    GArray *key;               /* of KeyEntry, one for each curve of the series and in its order */
    ChartAxis values;          /* the horizontal axis, unless `is_even` */
    bool is_even;              /* the cases are evenly spaced, since no scale suits their values */
    ChartAxis time;
    bool has_rates;  /* the times are per byte, so each tick of `time` gets a throughput too */
    double headroom; /* the ems that the marks take above the plot */
    GStringChunk *texts;
} CurveChart;

/* The series must have a curve, and must outlive the chart. */
CurveChart *curve_chart_new(const Series *series, CurveView view, Palette *palette);
void curve_chart_free(CurveChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CurveChart, curve_chart_free)

static inline const KeyEntry *curve_chart_key(const CurveChart *chart, guint index) {
    return &g_array_index(chart->key, KeyEntry, index);
}

/* The room that an output has for the plot. */
typedef struct {
    double width, height;  /* in ems. A page gives the least width that its plot can have. */
    bool has_right_margin; /* without one, the labels that belong there are put elsewhere */
    guint curves;          /* how many of the curves are shown, from the first */
} CurveSpace;

/* Of Mark: the whole plot, with its axes. */
GArray *curve_chart_marks(const CurveChart *chart, CurveSpace space);
