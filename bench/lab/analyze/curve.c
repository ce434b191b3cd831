#include "bench/lab/analyze/curve.h"

#include <math.h>

/* Fixed costs hide the growth at small sizes, so the fit takes only the largest few points. It also
 * leaves out sizes below SMALLEST_SIZE, where the edges dominate: in so small a grid, no cell has
 * all of its neighbours. */
enum { FITTED_POINTS = 3 };

static const double SMALLEST_SIZE = 8;

/* A smaller rise is not reported. The sizes are timed one after another, so a smaller one could
 * come from a drift in the machine's own speed. */
static const double LEAST_RISE = 1.25;

Curve *curve_new(const ContestantResult *contestant) {
    Curve *curve = g_new(Curve, 1);
    *curve = (Curve){.name = contestant->name,
                     .label = contestant->label,
                     .build = contestant->build,
                     .run = contestant->run,
                     .points = g_array_new(FALSE, FALSE, sizeof(CurvePoint)),
                     .exponent = ESTIMATE_NONE,
                     .rise = NAN,
                     .failure = contestant->fails_elsewhere ? contestant->note : NULL};
    return curve;
}

void curve_free(Curve *curve) {
    g_array_unref(curve->points);
    g_free(curve);
}

/* Whether a fixed cost is the larger part of the time between two points. On logarithmic axes, a
 * time of a + b * size has a slope below 1/2 exactly where a is larger than b * size. The time per
 * unit, which is what the points hold, then has a slope below -1/2. */
static bool is_mostly_fixed(CurvePoint point, CurvePoint next) {
    return point.number < SMALLEST_SIZE ||
           next.time.middle / point.time.middle < sqrt(point.number / next.number);
}

static void fit_exponent(Curve *curve) {
    const guint end = curve->last_fitted + 1;
    guint first = end - MIN(FITTED_POINTS, end);
    while (first + 1 < end &&
           is_mostly_fixed(curve_point(curve, first), curve_point(curve, first + 1))) {
        first++;
    }
    double x[FITTED_POINTS];
    Estimate y[FITTED_POINTS];
    for (guint i = first; i < end; i++) {
        const CurvePoint point = curve_point(curve, i);
        const Estimate whole = estimate_scaled(point.time, point.number);
        x[i - first] = log(point.number);
        y[i - first] = (Estimate){log(whole.middle), log(whole.low), log(whole.high)};
    }
    const Estimate slope = fit_slope(x, y, end - first);
    if (!isnan(slope.low)) {
        curve->exponent = slope;
        curve->first_fitted = first;
    } else if (isnan(slope.middle) && curve_is_fitted_whole(curve)) {
        curve->why_no_exponent = "too few sizes";
    } else {
        curve->why_no_exponent = "too few rounds";
    }
}

static void find_rise(Curve *curve) {
    for (guint i = 0; i <= curve->last_fitted; i++) {
        if (curve_point(curve, i).time.middle < curve_point(curve, curve->cheapest).time.middle) {
            curve->cheapest = i;
        }
    }
    const Estimate least = curve_point(curve, curve->cheapest).time;
    const Estimate last = curve_point(curve, curve->last_fitted).time;
    if (last.low > least.high && last.middle >= LEAST_RISE * least.middle) {
        curve->rise = last.middle / least.middle;
    }
}

void curve_fit(Curve *curve) {
    if (curve->skips_steps) {
        curve->why_no_exponent = "skips steps";
        return;
    }
    for (guint i = 0; i < curve->points->len; i++) {
        if (!isnan(curve_point(curve, i).time.low)) {
            curve->last_fitted = i;
        }
    }
    fit_exponent(curve);
    find_rise(curve);
}

/* Between two points, memory is taken to be a fixed part and a part in proportion to the size. */
double curve_outgrows(const Curve *curve, double bytes) {
    for (guint i = 1; i < curve->points->len; i++) {
        const CurvePoint before = curve_point(curve, i - 1);
        const CurvePoint after = curve_point(curve, i);
        if (before.memory <= bytes && after.memory > bytes) {
            const double share = (bytes - before.memory) / (after.memory - before.memory);
            return before.number + share * (after.number - before.number);
        }
    }
    return NAN;
}
