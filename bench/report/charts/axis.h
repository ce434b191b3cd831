/* An axis of a chart: its range, where a value lies on it, and its ticks. */
#pragma once

#include "bench/core/base/format.h"

typedef enum {
    UNIT_RATIO,
    UNIT_LEAD, /* a ratio in favour of either side: a half is labelled 2× */
    UNIT_TIME, /* nanoseconds */
    UNIT_RATE, /* bytes per second */
    UNIT_COUNT,
    UNIT_PERCENT,
} AxisUnit;

typedef struct {
    AxisUnit unit;
    bool logarithmic;
    double low, high;
} ChartAxis;

typedef struct {
    double value, place;
    Formatted label;
} Tick;

/* An axis whose range is only the value `start` so far, or is empty if that is NAN. */
ChartAxis axis_new(AxisUnit unit, bool logarithmic, double start);

/* Widens the range to include the value. A logarithmic range is rounded outwards to one of 1, 2, 5,
 * 10 and so on. NAN is ignored. */
void axis_cover(ChartAxis *axis, double value);

/* Where the value lies on the axis, from 0 at the low end to 1 at the high one. */
double axis_place(const ChartAxis *axis, double value);

/* Of Tick: round values whose labels stay apart on an axis of that many ems. */
GArray *axis_ticks(const ChartAxis *axis, double length);
