#include "bench/analyze/curve.h"

#include <math.h>

/* Fixed costs hide the growth at small sizes, so the fit takes only the largest few. Below
 * SMALLEST_SIZE the edges do too: in a grid, no cell has all of its neighbours. */
enum { FITTED_POINTS = 3 };

static const double SMALLEST_SIZE = 8;

Curve *curve_new(const ContestantResult *contestant) {
    Curve *curve = g_new(Curve, 1);
    *curve = (Curve){.name = contestant->name,
                     .run = contestant->run,
                     .points = g_array_new(FALSE, FALSE, sizeof(Point)),
                     .exponent = NAN,
                     .failure = contestant->fails_elsewhere ? contestant->note : NULL};
    return curve;
}

void curve_free(Curve *curve) {
    g_array_unref(curve->points);
    g_free(curve);
}

/* A time of a + b * size has a slope below a half exactly where a is the larger part. */
static bool is_mostly_fixed(Point point, Point next) {
    return point.number < SMALLEST_SIZE ||
           next.time.middle / point.time.middle < sqrt(next.number / point.number);
}

void curve_fit(Curve *curve) {
    const Point *points = (const Point *)curve->points->data;
    guint first = curve->points->len - MIN(FITTED_POINTS, curve->points->len);
    while (first + 1 < curve->points->len && is_mostly_fixed(points[first], points[first + 1])) {
        first++;
    }
    double x[FITTED_POINTS];
    double y[FITTED_POINTS];
    for (guint i = first; i < curve->points->len; i++) {
        x[i - first] = log(points[i].number);
        y[i - first] = log(points[i].time.middle);
    }
    curve->exponent = curve->skips_steps ? NAN : fit_slope(x, y, curve->points->len - first);
}
