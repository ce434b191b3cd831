/* One workload at several sizes: how each contestant's time grows. */
#pragma once

#include "bench/analyze/results.h"

typedef struct {
    double cells, ns_per_step;
} Point;

/* One contestant in one run: another machine or day has another speed. */
typedef struct {
    const char *name;
    const RunInfo *run;
    GArray *points;      /* of Point, smallest first */
    double exponent;     /* time per step grows as cells to this power; NAN if it cannot tell */
    bool skips_steps;    /* at some size, so its time per step is not that of a step */
    const char *failure; /* such as "wrong on big", if its code fails anywhere; or NULL */
} Curve;

/* Two sizes with different winners, and none between them with a winner. So noise cannot invent a
 * crossing. */
typedef struct {
    const CaseResult *before, *after;
} Crossing;

/* A workload with one size is a series of one case. */
typedef struct {
    const char *name;
    GPtrArray *cases;  /* of CaseResult, smallest first */
    GPtrArray *curves; /* of Curve, fastest at the largest size first */
    GHashTable *curve_index;
    GArray *crossings; /* of Crossing, smallest first */
} Series;

/* Of compared results, which must outlive them. Each case is in exactly one. */
GPtrArray *series_list(const Results *results);

/* The largest size with a winner, else the largest with a rival, else the largest. */
const CaseResult *series_telling_case(const Series *series);

/* NULL if it has none. */
const Curve *series_curve(const Series *series, const ContestantResult *contestant);

/* Its name, and its run if the series has several. A new string. */
char *curve_label(const Series *series, const Curve *curve);

static inline const CaseResult *series_case(const Series *series, guint index) {
    return g_ptr_array_index(series->cases, index);
}
