#include "bench/chart/curves.h"

#include <math.h>

#include "bench/chart/lettering.h"

static const double SLOT_SHARE = 0.5; /* that the curves take up at a word */
static const double LABEL_GAP = 0.4;  /* ems */
static const double WIDEST_LABEL = 9;
static const double WIDE_RANGE = 50; /* a factor that crowds a linear scale */

static double number_at(const Series *series, guint index) {
    return dimension_number(series->along, series_case(series, index));
}

/* Whether the values go more like 1, 10, 100 than like 10, 20, 30: the middle one is nearer to the
 * ends' geometric mean than to their arithmetic one. */
static bool grows_by_factors(const Series *series, guint first) {
    const guint last = series->cases->len - 1;
    const double low = number_at(series, first);
    const double high = number_at(series, last);
    const double middle = number_at(series, (first + last) / 2);
    return last - first >= 2 && low > 0 && middle < (sqrt(low * high) + (low + high) / 2) / 2;
}

static void choose_scale(CurveAxes *axes) {
    const Series *series = axes->series;
    const double low = number_at(series, 0);
    const double high = number_at(series, series->cases->len - 1);
    if (dimension_is_size(series->along)) {
        axes->values = axis_new(UNIT_COUNT, low > 0, NAN);
        return;
    }
    axes->values = (Axis){UNIT_COUNT, !series->has_words && grows_by_factors(series, 0), low, high};
    /* No scale suits 0, 1, 10, 100: a logarithm has no place for the first. */
    const bool suits_no_scale =
        low == 0 && grows_by_factors(series, 1) && high >= WIDE_RANGE * number_at(series, 1);
    const bool overflows = !isfinite(axis_place(&axes->values, high));
    axes->is_even = series->has_words || suits_no_scale || overflows;
}

CurveAxes curve_axes(const Series *series) {
    const bool is_size = dimension_is_size(series->along);
    const bool is_per_step = is_size && series_case(series, series->cases->len - 1)->steps >= 1;
    CurveAxes axes = {.series = series,
                      .time = axis_new(UNIT_TIME, true, NAN),
                      .time_caption = is_per_step ? "time per step (log scale, 95% intervals)"
                                                  : "time (log scale, 95% intervals)"};
    choose_scale(&axes);
    for (guint i = 0; is_size && i < series->cases->len; i++) {
        axis_cover(&axes.values, number_at(series, i));
    }
    for (guint c = 0; c < series->curves->len; c++) {
        const GArray *points = ((const Curve *)g_ptr_array_index(series->curves, c))->points;
        for (guint p = 0; p < points->len; p++) {
            const Point point = g_array_index(points, Point, p);
            axis_cover(&axes.time, point.time.middle);
            axis_cover(&axes.time, point.time.low);
            axis_cover(&axes.time, point.time.high);
            if (is_size) {
                axis_cover(&axes.values, point.number);
            }
        }
    }
    return axes;
}

double curve_place_of_case(const CurveAxes *axes, guint index) {
    if (axes->is_even) {
        return (index + 0.5) / axes->series->cases->len;
    }
    return axis_place(&axes->values, number_at(axes->series, index));
}

double curve_place(const CurveAxes *axes, guint curve, Point point) {
    const Series *series = axes->series;
    if (!axes->is_even) {
        return axis_place(&axes->values, point.number);
    }
    const double aside = series->has_words ? (curve + 0.5) / series->curves->len - 0.5 : 0;
    return curve_place_of_case(axes, point.index) + aside * SLOT_SHARE / series->cases->len;
}

static Formatted label_within(const char *text, double width) {
    g_auto(GStrv) lines = lettering_wrap(text, width, 1);
    Formatted label;
    g_strlcpy(label.text, lines[0] != NULL ? lines[0] : "", sizeof label.text);
    /* A copy that was cut short may end within a letter. */
    const char *end = NULL;
    g_utf8_validate(label.text, -1, &end);
    label.text[end - label.text] = '\0';
    return label;
}

/* A parameter's ticks are its values, less those that would run into the one before. */
GArray *curve_ticks(const CurveAxes *axes, double length) {
    const Series *series = axes->series;
    if (dimension_is_size(series->along)) {
        return axis_ticks(&axes->values, length);
    }
    const double slot = length / series->cases->len - LABEL_GAP;
    const double widest = series->has_words ? CLAMP(slot, 3, WIDEST_LABEL) : WIDEST_LABEL;
    GArray *ticks = g_array_new(FALSE, FALSE, sizeof(Tick));
    double taken = -INFINITY;
    for (guint i = 0; i < series->cases->len; i++) {
        g_autofree char *value = dimension_value(series->along, series_case(series, i));
        const Tick tick = {curve_place_of_case(axes, i), label_within(value, widest)};
        const double half = lettering_width(tick.label.text) / 2;
        if (tick.place * length - half >= taken) {
            g_array_append_val(ticks, tick);
            taken = tick.place * length + half + LABEL_GAP;
        }
    }
    return ticks;
}

char *curve_axis_caption(const CurveAxes *axes) {
    const Series *series = axes->series;
    const char *scale = "";
    if (axes->is_even) {
        scale = series->has_words ? "" : " (evenly spaced)";
    } else if (axes->values.logarithmic) {
        scale = " (log scale)";
    }
    return g_strconcat(dimension_name(series->along, series_case(series, 0)), scale, NULL);
}

char *curve_footnote(const Series *series) {
    GString *text = g_string_new(NULL);
    if (dimension_is_size(series->along)) {
        g_string_printf(text, "With an exponent of 1, the time grows in proportion to the %s. ",
                        dimension_name(series->along, series_case(series, 0)));
    }
    if (series->crossings->len > 0) {
        g_string_append(text, "The winner changes under a grey bar.");
    }
    return g_strchomp(g_string_free(text, FALSE));
}

char *curve_describe(const Series *series, const Curve *curve) {
    g_autofree char *label = curve_label(series, curve);
    if (isnan(curve->exponent)) {
        return g_strconcat(label, curve->skips_steps ? " (skips steps)" : "", NULL);
    }
    return g_strdup_printf("%s (exponent %.2f)", label, curve->exponent);
}
