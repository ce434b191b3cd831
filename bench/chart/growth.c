#include "bench/chart/growth.h"

#include <math.h>

GrowthAxes growth_axes(const Series *series) {
    const bool has_steps = series_case(series, series->cases->len - 1)->steps >= 1;
    GrowthAxes axes = {axis_new(UNIT_COUNT, true, NAN), axis_new(UNIT_TIME, true, NAN),
                       has_steps ? "time per step (log scale)" : "time (log scale)"};
    for (guint c = 0; c < series->curves->len; c++) {
        const GArray *points = ((const Curve *)g_ptr_array_index(series->curves, c))->points;
        for (guint p = 0; p < points->len; p++) {
            axis_cover(&axes.cells, g_array_index(points, Point, p).cells);
            axis_cover(&axes.time, g_array_index(points, Point, p).ns_per_step);
        }
    }
    return axes;
}

char *growth_describe(const Series *series, const Curve *curve) {
    g_autofree char *label = curve_label(series, curve);
    if (isnan(curve->exponent)) {
        return g_strconcat(label, curve->skips_steps ? " (skips steps)" : "", NULL);
    }
    return g_strdup_printf("%s (exponent %.2f)", label, curve->exponent);
}
