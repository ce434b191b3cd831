#include "bench/report/charts/curves.h"

#include <math.h>
#include <stdio.h>

#include "bench/report/charts/lettering.h"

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
    CurveAxes axes = {.series = series,
                      .time = axis_new(UNIT_TIME, true, NAN),
                      .has_rates = is_size && case_counts_bytes(series_case(series, 0))};
    choose_scale(&axes);
    for (guint i = 0; is_size && i < series->cases->len; i++) {
        axis_cover(&axes.values, number_at(series, i));
    }
    for (guint c = 0; c < series->curves->len; c++) {
        const GArray *points = series_curve_at(series, c)->points;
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
    format_copy_letters(label.text, lines[0] != NULL ? lines[0] : "", sizeof label.text);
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
        const Tick tick = {.place = curve_place_of_case(axes, i),
                           .label = label_within(value, widest)};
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

char *curve_time_caption(const CurveAxes *axes) {
    const Series *series = axes->series;
    g_autofree char *what = dimension_is_size(series->along)
                                ? size_describe_cost(series_case(series, series->cases->len - 1))
                                : g_strdup("time");
    return g_strconcat(what, " (log scale, 95% intervals)", NULL);
}

Formatted curve_rate_label(const CurveAxes *axes, const Tick *tick) {
    return format_rate(axes->has_rates ? 1e9 / tick->value : NAN);
}

/* The chart speaks of one machine's caches: the first curve's. Curves from a machine with another
 * size get no mark. */
static double cache_bytes(const Series *series, guint level) {
    return series_curve_at(series, 0)->run->caches.bytes[level];
}

static Formatted cache_label(const Series *series, guint level) {
    const double kib = cache_bytes(series, level) / 1024;
    const bool is_large = kib >= 1024;
    Formatted label;
    snprintf(label.text, sizeof label.text, "L%u %g %s", level + 1, is_large ? kib / 1024 : kib,
             is_large ? "MiB" : "KiB");
    return label;
}

static void clear_cache_row(gpointer row) {
    g_array_unref(((CacheRow *)row)->marks);
}

GArray *curve_cache_rows(const CurveAxes *axes) {
    const Series *series = axes->series;
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(CacheRow));
    g_array_set_clear_func(rows, clear_cache_row);
    for (guint level = 0; level < CACHE_LEVELS && dimension_is_size(series->along); level++) {
        const double bytes = cache_bytes(series, level);
        g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(CacheMark));
        for (guint c = 0; c < series->curves->len; c++) {
            const double size = curve_outgrows(series_curve_at(series, c), bytes);
            if (!isnan(size) && series_curve_at(series, c)->run->caches.bytes[level] == bytes) {
                const CacheMark mark = {c, axis_place(&axes->values, size)};
                g_array_append_val(marks, mark);
            }
        }
        if (marks->len > 0) {
            const CacheRow row = {level + 1, cache_label(series, level), g_array_ref(marks)};
            g_array_append_val(rows, row);
        }
    }
    return rows;
}

static void append_caches(const CurveAxes *axes, GString *text) {
    g_autoptr(GString) caches = g_string_new(NULL);
    for (guint level = 0; level < CACHE_LEVELS; level++) {
        if (cache_bytes(axes->series, level) > 0) {
            g_string_append_printf(caches, "%s%s", caches->len > 0 ? ", " : "measured with ",
                                   cache_label(axes->series, level).text);
        }
    }
    g_autoptr(GArray) rows = curve_cache_rows(axes);
    if (rows->len > 0) {
        g_string_append_printf(
            text, "Marks at the top show where each one's memory outgrows a cache (%s). ",
            caches->str);
    } else if (caches->len > 0) {
        g_string_append_printf(text, "No one's memory crosses the size of a cache (%s). ",
                               caches->str);
    }
}

static bool lacks_an_interval(const Series *series) {
    for (guint c = 0; c < series->curves->len; c++) {
        const Curve *curve = series_curve_at(series, c);
        for (guint p = 0; p < curve->points->len; p++) {
            if (isnan(curve_point(curve, p).time.low)) {
                return true;
            }
        }
    }
    return false;
}

char *curve_footnote(const CurveAxes *axes) {
    const Series *series = axes->series;
    GString *text = g_string_new(NULL);
    if (dimension_is_size(series->along)) {
        g_string_printf(text, "A flat line (exponent 1) is a time in proportion to the %s. ",
                        dimension_name(series->along, series_case(series, 0)));
        append_caches(axes, text);
    }
    if (lacks_an_interval(series)) {
        g_string_append(text, "Some points had too few rounds for an interval. ");
    }
    if (series->crossings->len > 0) {
        g_string_append(text, "The winner changes under a grey bar.");
    }
    return g_strchomp(g_string_free(text, FALSE));
}

GStrv curve_remarks(const Series *series, const Curve *curve) {
    g_autoptr(GStrvBuilder) remarks = g_strv_builder_new();
    const double rate = curve_last(curve).bytes_per_second;
    if (dimension_is_size(series->along) && !isnan(rate)) {
        g_autofree char *text = g_strconcat("ends at ", format_rate(rate).text, NULL);
        g_strv_builder_add(remarks, text);
    }
    if (curve->skips_steps) {
        g_strv_builder_add(remarks, "skips steps");
    } else if (!isnan(curve->exponent.middle)) {
        g_autofree char *text =
            g_strdup_printf("exponent %.2f to %.2f", curve->exponent.low, curve->exponent.high);
        g_strv_builder_add(remarks, text);
        if (!curve_is_fitted_whole(curve)) {
            const Point last = curve_point(curve, curve->last_fitted);
            g_autofree char *reach =
                g_strconcat("as far as ", format_count((uint64_t)last.number).text, NULL);
            g_strv_builder_add(remarks, reach);
        }
    }
    return g_strv_builder_end(remarks);
}
