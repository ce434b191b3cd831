/* An axis of a chart: its range, where a value lies on it, and its ticks. */
#pragma once

#include "bench/core/base/format.h"

typedef enum {
    UNIT_RATIO,
    UNIT_LEAD, /* a ratio in favour of either side: a half is labelled 2× */
    UNIT_TIME, /* nanoseconds */
    UNIT_COUNT,
    UNIT_PERCENT,
} Unit;

typedef struct {
    Unit unit;
    bool logarithmic;
    double low, high;
} Axis;

typedef struct {
    double value, place;
    Formatted label;
} Tick;

/* It covers only `start` so far, or with NAN nothing. */
Axis axis_new(Unit unit, bool logarithmic, double start);

/* Widens the range: a logarithmic one up to the next of 1, 2, 5, 10 and so on. NAN is ignored. */
void axis_cover(Axis *axis, double value);

/* From 0 at the low end to 1 at the high one. */
double axis_place(const Axis *axis, double value);

/* Of Tick: round values whose labels stay apart on an axis of that many ems. */
GArray *axis_ticks(const Axis *axis, double length);
