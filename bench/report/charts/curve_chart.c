#include "bench/report/charts/curve_chart.h"

#include <math.h>
#include <stdio.h>

#include "bench/report/charts/lettering.h"
#include "bench/report/text/labels.h"
#include "bench/report/text/series_text.h"

/* With up to this many curves, each mark of a cache has a dashed line down to its curve. */
enum { MOST_WITH_DROP_LINES = 3 };

/* A fitted line is drawn in this many pieces, since it is curved on linear axes. */
enum { FIT_PIECES = 24 };

/* Where the values are words, each has a slot, and the curves' points stand side by side in this
 * share of it. */
static const double SLOT_SHARE = 0.5;

/* Values that span this factor crowd one end of a linear scale. */
static const double WIDE_RANGE = 50;

static const char CROSSINGS_NOTE[] = "A grey bar shows where the winner changes.";

/* These are in ems. */
static const double LABEL_GAP = 0.4, WIDEST_LABEL = 9;
static const double CROSSINGS_HEIGHT = 1.15, CACHE_ROW_HEIGHT = 1.25;

/* The labels of a trend are words too, but they have an order, and so lines join its points. */
static bool has_slots(const Series *series) {
    return series->has_words && series->trend_of == NULL;
}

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

static void choose_scale(CurveChart *chart) {
    const Series *series = chart->series;
    const double low = number_at(series, 0);
    const double high = number_at(series, series->cases->len - 1);
    if (dimension_is_size(series->along)) {
        chart->values = chart->view.is_linear ? axis_new(UNIT_COUNT, false, 0)
                                              : axis_new(UNIT_COUNT, low > 0, NAN);
        return;
    }
    chart->values = (ChartAxis){
        UNIT_COUNT, !series->has_words && !chart->view.is_linear && grows_by_factors(series, 0),
        low, high};
    /* No scale suits values such as 0, 1, 10, 100. A linear one crowds the small values, and a
     * logarithmic one has no place for 0. */
    const bool suits_no_scale = !chart->view.is_linear && low == 0 && grows_by_factors(series, 1) &&
                                high >= WIDE_RANGE * number_at(series, 1);
    const bool overflows = !isfinite(axis_place(&chart->values, high));
    chart->is_even = series->has_words || suits_no_scale || overflows;
}

static bool steps_differ(const Series *series) {
    for (guint c = 0; c < series->curves->len; c++) {
        const Curve *curve = series_curve_at(series, c);
        for (guint p = 1; p < curve->points->len; p++) {
            if (curve_point(curve, p).steps != curve_point(curve, 0).steps) {
                return true;
            }
        }
    }
    return false;
}

/* The time that the chart shows for a point. */
static Estimate time_of(const CurveChart *chart, CurvePoint point) {
    if (chart->view.is_per_unit) {
        return point.time;
    }
    return estimate_scaled(point.whole_time, chart->is_per_step ? 1 / point.steps : 1);
}

static void choose_axes(CurveChart *chart) {
    const Series *series = chart->series;
    const bool is_size = dimension_is_size(series->along);
    chart->time =
        chart->view.is_linear ? axis_new(UNIT_TIME, false, 0) : axis_new(UNIT_TIME, true, NAN);
    chart->is_per_step = is_size && steps_differ(series);
    chart->has_rates = chart->view.is_per_unit && !chart->view.is_linear &&
                       case_counts_bytes(series_case(series, 0));
    choose_scale(chart);
    for (guint i = 0; is_size && i < series->cases->len; i++) {
        axis_cover(&chart->values, number_at(series, i));
    }
    for (guint c = 0; c < series->curves->len; c++) {
        const GArray *points = series_curve_at(series, c)->points;
        for (guint p = 0; p < points->len; p++) {
            const CurvePoint point = g_array_index(points, CurvePoint, p);
            const Estimate time = time_of(chart, point);
            axis_cover(&chart->time, time.middle);
            axis_cover(&chart->time, time.low);
            axis_cover(&chart->time, time.high);
            if (is_size) {
                axis_cover(&chart->values, point.number);
            }
        }
    }
}

/* The chart speaks of the caches of one machine, which is the one that measured its first curve. */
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

/* The size at which the curve's memory outgrows the cache of that level, counted from 0. It is NAN
 * if that never happens, and for a curve from a machine whose cache has another size. */
static double size_outgrowing(const Series *series, guint index, guint level) {
    const Curve *curve = series_curve_at(series, index);
    const double bytes = cache_bytes(series, level);
    if (!dimension_is_size(series->along) || curve->run->caches.bytes[level] != bytes) {
        return NAN;
    }
    return curve_outgrows(curve, bytes);
}

/* A cache gets a row above the plot if some curve outgrows it. */
static bool has_cache_row(const CurveChart *chart, guint level) {
    const Series *series = chart->series;
    for (guint c = 0; chart->view.is_per_unit && c < series->curves->len; c++) {
        if (!isnan(size_outgrowing(series, c, level))) {
            return true;
        }
    }
    return false;
}

static guint count_cache_rows(const CurveChart *chart) {
    guint count = 0;
    for (guint level = 0; level < CACHE_LEVELS; level++) {
        if (has_cache_row(chart, level)) {
            count++;
        }
    }
    return count;
}

static char *describe_values(const CurveChart *chart) {
    const Series *series = chart->series;
    const char *scale = "";
    if (chart->is_even) {
        scale = series->has_words ? "" : " (evenly spaced)";
    } else if (chart->values.logarithmic) {
        scale = " (log scale)";
    }
    return g_strconcat(dimension_name(series->along, series_case(series, 0)), scale, NULL);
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

static char *describe_times(const CurveChart *chart) {
    const Series *series = chart->series;
    g_autofree char *what = chart->view.is_per_unit
                                ? size_describe_cost(series_case(series, series->cases->len - 1))
                                : g_strdup(chart->is_per_step ? "time per step" : "time");
    return g_strconcat(what, chart->view.is_linear ? " (" : " (log scale, ", "95% intervals",
                       lacks_an_interval(series) ? " where there were enough rounds)" : ")", NULL);
}

static char *describe_caches(const CurveChart *chart) {
    const Series *series = chart->series;
    GString *text = g_string_new(NULL);
    if (series->crossings->len > 0) {
        g_string_append(text, CROSSINGS_NOTE);
    } else {
        g_string_printf(text, "A flat line is a time in proportion to the %s.",
                        dimension_name(series->along, series_case(series, 0)));
    }
    const gsize plain = text->len;
    for (guint level = 0; level < CACHE_LEVELS; level++) {
        if (cache_bytes(series, level) > 0) {
            g_string_append_printf(text, "%s%s", text->len > plain ? ", " : " The caches are ",
                                   cache_label(series, level).text);
        }
    }
    return g_string_free(g_string_append(text, text->len > plain ? "." : ""), FALSE);
}

static bool has_fit(const Curve *curve) {
    return !isnan(curve->exponent.middle);
}

/* One line on how to read the chart, as a new string. It may be empty. */
static char *write_footnote(const CurveChart *chart) {
    const Series *series = chart->series;
    const bool has_strips = series->crossings->len > 0;
    if (series->is_history) {
        return g_strdup(
            has_strips
                ? "A grey bar at the top marks each commit that is shown to change the speed."
                : "");
    }
    if (series->trend_of != NULL) {
        return g_strconcat("The runs are not paired, so a step may be drift.",
                           has_strips ? " A grey bar shows where the machine changes." : "", NULL);
    }
    if (chart->view.is_per_unit) {
        return describe_caches(chart);
    }
    bool has_fits = false;
    for (guint c = 0; c < series->curves->len; c++) {
        has_fits |= has_fit(series_curve_at(series, c));
    }
    return g_strchomp(g_strconcat(has_fits ? "The faint lines are the fitted growth. " : "",
                                  has_strips ? CROSSINGS_NOTE : "", NULL));
}

static char *write_title(const CurveChart *chart) {
    if (!dimension_is_size(chart->series->along)) {
        return series_in_short(chart->series);
    }
    return chart->view.is_per_unit ? series_describe_cost(chart->series)
                                   : series_describe_growth(chart->series);
}

static GStrv list_remarks(const Series *series, const Curve *curve) {
    g_autoptr(GStrvBuilder) remarks = g_strv_builder_new();
    const double rate = curve_last(curve).bytes_per_second;
    if (dimension_is_size(series->along) && !isnan(rate)) {
        g_autofree char *text = g_strconcat("ends at ", format_rate(rate).text, NULL);
        g_strv_builder_add(remarks, text);
    }
    if (curve->skips_steps) {
        g_strv_builder_add(remarks, "skips steps");
    } else if (has_fit(curve)) {
        g_autofree char *text =
            g_strdup_printf("exponent %.2f to %.2f", curve->exponent.low, curve->exponent.high);
        g_strv_builder_add(remarks, text);
        if (!curve_is_fitted_whole(curve)) {
            const CurvePoint last = curve_point(curve, curve->last_fitted);
            g_autofree char *reach =
                g_strconcat("as far as ", format_count((uint64_t)last.number).text, NULL);
            g_strv_builder_add(remarks, reach);
        }
    }
    return g_strv_builder_end(remarks);
}

static void clear_key_entry(gpointer entry) {
    g_free(((KeyEntry *)entry)->label);
    g_strfreev(((KeyEntry *)entry)->remarks);
}

/* Frees the text, and returns a copy that lasts as long as the chart. */
static const char *take_text(CurveChart *chart, char *text) {
    const char *copy = g_string_chunk_insert(chart->texts, text);
    g_free(text);
    return copy;
}

/* Where the curves are of several builds or runs, a marker stands for the setup, and the colour for
 * the variant. */
static void add_key_entry(CurveChart *chart, const Curve *curve, Palette *palette) {
    const Series *series = chart->series;
    const CaseResult *first = series_case(series, 0);
    KeyEntry entry = {curve->name, curve_label(series, curve), list_remarks(series, curve),
                      palette_paint(palette, first->problem, curve->name), false};
    const GArray *setups = first->consensus->setups;
    for (guint i = 0; series->trend_of == NULL && setups->len > 1 && i < setups->len; i++) {
        const Setup *setup = consensus_setup(first->consensus, i);
        if (setup->case_result->build == curve->build && setup->run == curve->run) {
            entry.paint.marker = marker_at(i);
            entry.is_dashed = i > 0;
        }
    }
    g_array_append_val(chart->key, entry);
}

CurveChart *curve_chart_new(const Series *series, CurveView view, Palette *palette) {
    CurveChart *chart = g_new(CurveChart, 1);
    *chart = (CurveChart){.series = series,
                          .view = view,
                          .key = g_array_new(FALSE, FALSE, sizeof(KeyEntry)),
                          .texts = g_string_chunk_new(1024)};
    chart->headroom = CROSSINGS_HEIGHT + count_cache_rows(chart) * CACHE_ROW_HEIGHT;
    choose_axes(chart);
    chart->captions = (Captions){.title = take_text(chart, write_title(chart)),
                                 .question = series_case(series, 0)->question,
                                 .setting = take_text(chart, series_describe_setting(series)),
                                 .footnote = take_text(chart, write_footnote(chart))};
    chart->value_caption = take_text(chart, describe_values(chart));
    chart->time_caption = take_text(chart, describe_times(chart));
    g_array_set_clear_func(chart->key, clear_key_entry);
    for (guint c = 0; c < series->curves->len; c++) {
        add_key_entry(chart, series_curve_at(series, c), palette);
    }
    return chart;
}

void curve_chart_free(CurveChart *chart) {
    g_array_unref(chart->key);
    g_string_chunk_free(chart->texts);
    g_free(chart);
}

static double x_of_case(const CurveChart *chart, guint index) {
    if (chart->is_even) {
        return (index + 0.5) / chart->series->cases->len;
    }
    return axis_place(&chart->values, number_at(chart->series, index));
}

static double x_of_point(const CurveChart *chart, guint curve, CurvePoint point) {
    const Series *series = chart->series;
    if (!chart->is_even) {
        return axis_place(&chart->values, point.number);
    }
    const double aside = has_slots(series) ? (curve + 0.5) / series->curves->len - 0.5 : 0;
    return x_of_case(chart, point.index) + aside * SLOT_SHARE / series->cases->len;
}

static Formatted label_within(const char *text, double width) {
    g_auto(GStrv) lines = lettering_wrap(text, width, 1);
    Formatted label;
    format_copy_letters(label.text, lines[0] != NULL ? lines[0] : "", sizeof label.text);
    return label;
}

/* Returns the value at that index as a label. If it must be cut, and the cut would leave only what
 * another value starts with too, then it loses that shared start instead. */
static Formatted value_label(const Series *series, guint index, double width) {
    g_autofree char *value = dimension_value(series->along, series_case(series, index));
    const Formatted plain = label_within(value, width);
    size_t shared = 0;
    for (guint i = 0; strcmp(plain.text, value) != 0 && i < series->cases->len; i++) {
        g_autofree char *other = dimension_value(series->along, series_case(series, i));
        if (i != index && strcmp(label_within(other, width).text, plain.text) == 0) {
            size_t same = 0;
            while (value[same] != '\0' && value[same] == other[same]) {
                same++;
            }
            shared = MAX(shared, same);
        }
    }
    if (shared == 0) {
        return plain;
    }
    const char *start = value + shared;
    for (guint back = 0; start > value && (back < 3 || !g_utf8_validate(start, -1, NULL)) &&
                         strchr("-_ /.", start[-1]) == NULL;
         back++) {
        start--;
    }
    g_autofree char *ending = g_strconcat("…", start, NULL);
    return label_within(ending, width);
}

/* Of Tick, for an axis of that many ems. A parameter has a tick at each of its values, except where
 * the label would run into the one before. */
static GArray *value_ticks(const CurveChart *chart, double length) {
    const Series *series = chart->series;
    if (dimension_is_size(series->along)) {
        return axis_ticks(&chart->values, length);
    }
    const double slot = length / series->cases->len - LABEL_GAP;
    const double widest = has_slots(series) ? CLAMP(slot, 3, WIDEST_LABEL) : WIDEST_LABEL;
    GArray *ticks = g_array_new(FALSE, FALSE, sizeof(Tick));
    double taken = -INFINITY;
    for (guint i = 0; i < series->cases->len; i++) {
        const Tick tick = {.place = x_of_case(chart, i), .label = value_label(series, i, widest)};
        const double half = lettering_width(tick.label.text) / 2;
        if (tick.place * length - half >= taken) {
            g_array_append_val(ticks, tick);
            taken = tick.place * length + half + LABEL_GAP;
        }
    }
    return ticks;
}

static double y_of_time(const CurveChart *chart, CurveSpace space, double time) {
    return (1 - axis_place(&chart->time, time)) * space.height;
}

static void add_axes(GArray *marks, const CurveChart *chart, CurveSpace space) {
    /* Labels that stand one above the other need half the room that they do side by side. */
    g_autoptr(GArray) times = axis_ticks(&chart->time, 2 * space.height);
    for (guint i = 0; i < times->len; i++) {
        const Tick *tick = &g_array_index(times, Tick, i);
        const double y = (1 - tick->place) * space.height;
        const Formatted rate = format_rate(1e9 / tick->value);
        marks_add_shape(marks, MARK_RULE, (Box){0, y, 1, y}, GRID_INK);
        marks_add_label(marks, 0, y - 0.2, ALIGN_RIGHT, tick->label.text);
        if (chart->has_rates && space.has_right_margin) {
            marks_add_label(marks, 1, y - 0.2, ALIGN_LEFT, rate.text);
        } else if (chart->has_rates) {
            /* Within the plot a label stands above its line. The top one goes below, because the
             * strips of the crossings lie above the plot. */
            marks_add_label(marks, 1, y < 1 ? y + 0.7 : y - 0.6, ALIGN_RIGHT, rate.text);
        }
    }
    g_autoptr(GArray) values = value_ticks(chart, space.width);
    marks_add_axis(marks, values, space.height);
}

/* Each is a strip above the plot, where it hides nothing. */
static void add_crossings(GArray *marks, const CurveChart *chart) {
    for (guint i = 0; i < chart->series->crossings->len; i++) {
        const Crossing crossing = g_array_index(chart->series->crossings, Crossing, i);
        const Box strip = {x_of_case(chart, crossing.before), -0.7,
                           x_of_case(chart, crossing.after), -0.3};
        marks_add_shape(marks, MARK_BOX, strip, FAINT_INK);
    }
}

/* A mark in the colour of the curve at that index. */
static Mark mark_of_curve(const CurveChart *chart, guint index, MarkKind kind, Box at) {
    const KeyEntry *entry = curve_chart_key(chart, index);
    return (Mark){.kind = kind,
                  .at = at,
                  .rgb = entry->paint.rgb,
                  .variant = entry->variant,
                  .marker = entry->paint.marker};
}

static void add_point(GArray *marks, const CurveChart *chart, guint index, Box at,
                      const char *tooltip) {
    Mark point = mark_of_curve(chart, index, MARK_POINT, at);
    point.radius = 0.27;
    point.text = tooltip;
    marks_add(marks, point);
}

/* The time that the drawn curve has at `x`. Its line is straight between two points. */
static double time_on_curve(const CurveChart *chart, guint index, double x) {
    const Curve *curve = series_curve_at(chart->series, index);
    guint next = 1;
    while (next + 1 < curve->points->len &&
           x_of_point(chart, index, curve_point(curve, next)) < x) {
        next++;
    }
    const CurvePoint before = curve_point(curve, next - 1);
    const CurvePoint after = curve_point(curve, next);
    const double start = x_of_point(chart, index, before);
    const double share = (x - start) / (x_of_point(chart, index, after) - start);
    if (chart->view.is_linear) {
        return before.time.middle + share * (after.time.middle - before.time.middle);
    }
    return before.time.middle * pow(after.time.middle / before.time.middle, share);
}

/* The dashed lines of many curves would hide those curves. Then only the curve whose time per unit
 * rises has any, since a cache may explain that rise. */
static bool has_drop_lines(const Series *series, guint index) {
    return series->curves->len <= MOST_WITH_DROP_LINES ||
           series_curve_at(series, index) == series_cliff(series);
}

/* Curves often outgrow a cache at the same size, which is that of the input. The point that shows
 * there must then be of the curve that has the dashed line. */
static bool is_hidden_by_cliff(const CurveChart *chart, guint index, guint level) {
    const Series *series = chart->series;
    guint cliff = 0;
    return !has_drop_lines(series, index) &&
           g_ptr_array_find(series->curves, series_cliff(series), &cliff) &&
           size_outgrowing(series, cliff, level) == size_outgrowing(series, index, level);
}

/* The row of one cache, with its middle at `y`. It has a point for each curve that outgrows it. */
static void add_cache_row(GArray *marks, const CurveChart *chart, CurveSpace space, guint level,
                          double y) {
    const Series *series = chart->series;
    g_autofree char *outgrows = g_strconcat("outgrows ", cache_label(series, level).text, NULL);
    g_autofree char *short_label = g_strdup_printf("L%u", level + 1);
    marks_add_shape(marks, MARK_BOX, (Box){0, y - 0.5, 1, y + 0.5}, BAND_INK);
    if (space.has_right_margin) {
        marks_add_label(marks, 1, y, ALIGN_LEFT, outgrows);
    } else {
        marks_add_label(marks, 0, y, ALIGN_RIGHT, short_label);
    }
    for (guint c = 0; c < space.curves; c++) {
        const double size = size_outgrowing(series, c, level);
        if (isnan(size) || is_hidden_by_cliff(chart, c, level)) {
            continue;
        }
        const double x = axis_place(&chart->values, size);
        if (has_drop_lines(series, c)) {
            const Box drop = {x, y, x, y_of_time(chart, space, time_on_curve(chart, c, x))};
            marks_add(marks, mark_of_curve(chart, c, MARK_DASHES, drop));
        }
        g_autofree char *tooltip =
            g_strjoin(" ", series_curve_at(series, c)->label, outgrows, NULL);
        add_point(marks, chart, c, (Box){.left = x, .top = y}, tooltip);
    }
}

/* Nothing lies between two words, and the times of two machines cannot be compared. */
static bool are_joined(const Series *series, CurvePoint before, CurvePoint after) {
    for (guint i = 0; series->trend_of != NULL && !series->is_history && i < series->crossings->len;
         i++) {
        const Crossing change = g_array_index(series->crossings, Crossing, i);
        if (before.index <= change.before && change.after <= after.index) {
            return false;
        }
    }
    return !has_slots(series);
}

/* The line runs through the middle of the fitted points, and on as far as the curve and the plot
 * reach. */
static void add_fit(GArray *marks, const CurveChart *chart, CurveSpace space, guint index) {
    const Curve *curve = series_curve_at(chart->series, index);
    const double exponent = curve->exponent.middle;
    double log_factor = 0;
    for (guint p = curve->first_fitted; p <= curve->last_fitted; p++) {
        const CurvePoint point = curve_point(curve, p);
        log_factor += (log(time_of(chart, point).middle) - exponent * log(point.number)) /
                      (curve->last_fitted - curve->first_fitted + 1);
    }
    const double first = fmax(chart->values.low, 1);
    const double last = chart->values.high;
    Box piece = {.right = NAN, .bottom = NAN};
    for (guint i = 0; i <= FIT_PIECES; i++) {
        const double share = (double)i / FIT_PIECES;
        const double size = chart->values.logarithmic ? first * pow(last / first, share)
                                                      : first + (last - first) * share;
        piece = (Box){piece.right, piece.bottom, axis_place(&chart->values, size),
                      y_of_time(chart, space, exp(log_factor + exponent * log(size)))};
        if (piece.top >= 0 && piece.top <= space.height && piece.bottom >= 0 &&
            piece.bottom <= space.height) {
            marks_add(marks, mark_of_curve(chart, index, MARK_FIT, piece));
        }
    }
}

static void add_curve(GArray *marks, const CurveChart *chart, CurveSpace space, guint index) {
    const Series *series = chart->series;
    const Curve *curve = series_curve_at(series, index);
    Box last = {0};
    for (guint p = 0; p < curve->points->len; p++) {
        const CurvePoint point = curve_point(curve, p);
        const double x = x_of_point(chart, index, point);
        const Estimate time = time_of(chart, point);
        const Box here = {.left = x, .top = y_of_time(chart, space, time.middle)};
        if (p > 0 && are_joined(series, curve_point(curve, p - 1), point)) {
            const Box line = {last.left, last.top, here.left, here.top};
            marks_add(marks, mark_of_curve(chart, index,
                                           curve_chart_key(chart, index)->is_dashed ? MARK_DASHES
                                                                                    : MARK_LINE,
                                           line));
        }
        if (!isnan(time.low)) {
            const Box interval = {x, y_of_time(chart, space, time.high), x,
                                  y_of_time(chart, space, time.low)};
            marks_add(marks, mark_of_curve(chart, index, MARK_INTERVAL, interval));
        }
        g_autofree char *value =
            dimension_describe(series->along, series_case(series, point.index));
        g_autofree char *tooltip =
            g_strdup_printf("%s at %s: %s", curve->label, value, format_time(time.middle).text);
        add_point(marks, chart, index, here, tooltip);
        last = here;
    }
}

GArray *curve_chart_marks(const CurveChart *chart, CurveSpace space) {
    GArray *marks = marks_new();
    add_axes(marks, chart, space);
    add_crossings(marks, chart);
    double y = -1.5; /* the row of the smallest cache is the lowest */
    for (guint level = 0; level < CACHE_LEVELS; level++) {
        if (has_cache_row(chart, level)) {
            add_cache_row(marks, chart, space, level, y);
            y -= CACHE_ROW_HEIGHT;
        }
    }
    for (guint c = 0; c < space.curves; c++) {
        if (!chart->view.is_per_unit && has_fit(series_curve_at(chart->series, c))) {
            add_fit(marks, chart, space, c);
        }
        add_curve(marks, chart, space, c);
    }
    return marks;
}
