/* What the picture of a series' growth shares with its chart in the report. */
#pragma once

#include "bench/analyze/series.h"
#include "bench/chart/axis.h"

typedef struct {
    Axis cells, time;
    const char *time_caption;
} GrowthAxes;

/* The series must have a curve. */
GrowthAxes growth_axes(const Series *series);

/* For a key: "plan (exponent 1.02)". A new string. */
char *growth_describe(const Series *series, const Curve *curve);

#define GROWTH_FOOTNOTE "With an exponent of 1, the time grows in proportion to the cells."
