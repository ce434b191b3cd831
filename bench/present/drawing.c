/* Each kind of chart, as the variables and data that its template in plots/ expects. */
#include <math.h>

#include "bench/analyze/compare.h"
#include "bench/present/charts.h"
#include "bench/present/counts.h"
#include "bench/present/gnuplot.h"
#include "bench/present/tables.h"
#include "bench/present/wording.h"
#include "bench/support/format.h"

enum { MOST_ROWS = 48, MOST_DOTS = 200, TITLE_LETTERS = 62, NAME_LETTERS = 38 };

typedef struct {
    const Chart *chart;
    Palette *palette;
    GString *script, *data;
    guint rows;
    double low, high; /* of the values so far */
} Canvas;

static char *label_ratio(double value) {
    return value >= 1000 && value < 1e18
               ? g_strdup_printf("%s×", format_count((uint64_t)value).text)
               : g_strdup_printf("%g×", value);
}

static char *label_time(double value) {
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    const double unit = fmin(3, fmax(0, floor(log10(value) / 3 + 1e-9)));
    return g_strdup_printf("%g %s", value / pow(1000, unit), units[(size_t)unit]);
}

static char *label_count(double value) {
    return value >= 1e6 ? g_strdup_printf("%g M", value / 1e6)
                        : (value < 1 ? g_strdup_printf("%g", value)
                                     : g_strdup(format_count((uint64_t)value).text));
}

static const CaseResult *case_at(const Canvas *canvas, guint index) {
    return g_ptr_array_index(canvas->chart->cases, index);
}

static void cover(Canvas *canvas, double value) {
    canvas->low = fmin(canvas->low, value);
    canvas->high = fmax(canvas->high, value);
}

/* Starts a row with its label, and returns its paint. */
static Paint add_row(Canvas *canvas, const char *name, const char *shown, const char *detail) {
    g_autofree char *variable = g_strdup_printf("labels[%u]", ++canvas->rows);
    g_autofree char *shortened = format_shortened(shown, NAME_LETTERS);
    g_autofree char *label = g_strconcat(shortened, detail, NULL);
    gnuplot_text(canvas->script, variable, label);
    return palette_paint(canvas->palette, case_at(canvas, 0)->problem, name);
}

static void add_bar(Canvas *canvas, const ContestantResult *contestant, const char *detail,
                    Estimate value) {
    if (canvas->rows == MOST_ROWS) {
        return;
    }
    g_autofree char *label = contestant_label(contestant);
    const Paint paint = add_row(canvas, contestant->name, label, detail);
    g_string_append_printf(canvas->data, "%u %g %g %g %u\n", canvas->rows, value.middle, value.low,
                           value.high, paint.rgb);
    cover(canvas, value.middle);
    cover(canvas, value.low);
    cover(canvas, value.high);
}

static gint by_speedup(gconstpointer a, gconstpointer b) {
    const double first = fmax(0, (*(const ContestantResult *const *)a)->speedup.ratio.middle);
    const double second = fmax(0, (*(const ContestantResult *const *)b)->speedup.ratio.middle);
    return (first < second) - (first > second);
}

static gint by_memory(gconstpointer a, gconstpointer b) {
    const double first = fmax(0, contestant_peak_bytes(*(const ContestantResult *const *)a));
    const double second = fmax(0, contestant_peak_bytes(*(const ContestantResult *const *)b));
    return (first > second) - (first < second);
}

static GPtrArray *sorted_contestants(const CaseResult *case_result, GCompareFunc order) {
    GPtrArray *contestants = g_ptr_array_new();
    g_ptr_array_extend(contestants, case_result->contestants, NULL, NULL);
    g_ptr_array_sort(contestants, order);
    return contestants;
}

static void add_speedup(Canvas *canvas, const CaseResult *case_result,
                        const ContestantResult *contestant) {
    const Speedup *speedup = &contestant->speedup;
    g_autoptr(GString) detail = g_string_new(NULL);
    if (canvas->chart->cases->len > 1) {
        g_string_append_printf(detail, ", %s cells",
                               format_count((uint64_t)case_result->cells).text);
    }
    if (isnan(speedup->ratio.middle)) {
        g_string_append_printf(detail, ":  %s",
                               contestant->timed ? "no paired round"
                                                 : status_names[contestant->status]);
        g_autofree char *cause = format_shortened(strchr(contestant->note, ':') != NULL
                                                      ? strchr(contestant->note, ':') + 1
                                                      : contestant->note,
                                                  46);
        if (*cause != '\0' && !contestant->timed) {
            g_string_append_printf(detail, ", %s", g_strstrip(cause));
        }
    } else {
        const bool plain = verdict_differs(speedup->verdict);
        g_string_append_printf(
            detail, ":  %s×,  %s%s%s", format_number(speedup->ratio.middle).text,
            format_time(contestant->time.middle).text, plain ? "" : ",  ",
            plain ? "" : (contestant->unpaired ? "unpaired" : verdict_name(speedup->verdict)));
    }
    add_bar(canvas, contestant, detail->str, speedup->ratio);
}

/* A floor is a line across the chart, and not a bar among the others. */
static void add_floor(Canvas *canvas, const ContestantResult *floor) {
    g_autofree char *detail = g_strdup_printf(":  %s, which solves nothing (the dashed line)",
                                              format_time(floor->time.middle).text);
    add_bar(canvas, floor, detail, (Estimate){NAN, NAN, NAN});
    if (floor->speedup.ratio.middle > 0) {
        cover(canvas, floor->speedup.ratio.middle);
        g_string_append_printf(canvas->script,
                               "set arrow from %g, graph 0 to %g, graph 1 nohead dashtype 2 "
                               "linecolor rgb '#777777' back\n",
                               floor->speedup.ratio.middle, floor->speedup.ratio.middle);
    }
}

static char *draw_speedups(Canvas *canvas) {
    const guint cases = canvas->chart->cases->len;
    const char *baseline = case_at(canvas, 0)->baseline->name;
    for (guint c = cases; c-- > 0;) {
        const CaseResult *case_result = case_at(canvas, c);
        g_autoptr(GPtrArray) contestants = sorted_contestants(case_result, by_speedup);
        /* Where the chart's baseline has no time, no bar can be over it: only that is shown. */
        const bool comparable = case_result->baseline->name == baseline;
        for (guint i = 0; i < contestants->len; i++) {
            const ContestantResult *one = g_ptr_array_index(contestants, i);
            if (one->role == ROLE_FLOOR && one != case_result->baseline) {
                continue;
            }
            if (cases == 1 ||
                (one->role != ROLE_CONTROL && (comparable ? one->name != baseline : !one->timed))) {
                add_speedup(canvas, case_result, one);
            }
        }
    }
    const CaseResult *only = case_at(canvas, 0);
    const ContestantResult *last = case_contestant(only, only->contestants->len - 1);
    if (cases == 1 && last->role == ROLE_FLOOR && last->timed && last != only->baseline) {
        add_floor(canvas, last);
    }
    cover(canvas, 1);
    gnuplot_log_axis(canvas->script, 'x', canvas->low, canvas->high, label_ratio);
    g_string_append(canvas->script, "bar_start = 1\n");
    g_autofree char *name = format_shortened(baseline, 24);
    return g_strdup_printf("speed-up over %s, with 95%% intervals (log scale)", name);
}

static void start_bars_at_the_left(const Canvas *canvas, TickLabel *label) {
    gnuplot_log_axis(canvas->script, 'x', canvas->low / 1.5, canvas->high, label);
    g_string_append(canvas->script, "bar_start = x_low\n");
}

static char *draw_ladder(Canvas *canvas) {
    g_autoptr(GPtrArray) rungs = case_ladder(case_at(canvas, 0));
    for (guint i = 0; i < rungs->len; i++) {
        const ContestantResult *rung = g_ptr_array_index(rungs, i);
        g_autofree char *gain = rung_describe(rung);
        g_autofree char *detail =
            rung->timed ? g_strdup_printf(rung->before != NULL ? ":  %s,  %s" : ":  %s%.0s",
                                          format_time(rung->time.middle).text, gain)
                        : g_strdup_printf(":  %s", gain);
        add_bar(canvas, rung, detail, rung->time);
    }
    cover(canvas, case_at(canvas, 0)->baseline->time.middle);
    start_bars_at_the_left(canvas, label_time);
    return g_strdup("time (log scale); each ratio is the speed-up over the row above");
}

static char *draw_counts(Canvas *canvas) {
    const CaseResult *case_result = case_at(canvas, 0);
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
        for (guint i = 0; i < case_result->contestants->len; i++) {
            const ContestantResult *one = case_contestant(case_result, i);
            const double value = one->highest.figures[figure];
            if (contestant_has_counts(one) && !isnan(value)) {
                g_autofree char *detail = g_strdup_printf(", %s:  %s", count_label(figure),
                                                          count_format(figure, value).text);
                add_bar(canvas, one, detail, (Estimate){value >= 1 ? value : NAN, NAN, NAN});
            }
        }
    }
    canvas->low = 1.5;
    cover(canvas, 10);
    start_bars_at_the_left(canvas, label_count);
    return g_strdup("counts and bytes of one solve (log scale)");
}

static char *draw_phases(Canvas *canvas) {
    for (guint t = 0; t < canvas->chart->cases->len; t++) {
        const CaseResult *case_result = case_at(canvas, t);
        for (guint e = 0; e < case_result->contestants->len; e++) {
            const ContestantResult *contestant = case_contestant(case_result, e);
            if (contestant->timed && contestant->role != ROLE_CONTROL) {
                g_autofree char *detail =
                    g_strdup_printf(", %s:  %s", case_result->phase.name,
                                    format_time(contestant->time.middle).text);
                add_bar(canvas, contestant, detail, contestant->time);
            }
        }
        cover(canvas, case_result->baseline->time.middle);
    }
    start_bars_at_the_left(canvas, label_time);
    return g_strdup("time of each phase, with 95% intervals (log scale)");
}

static char *draw_memory(Canvas *canvas) {
    g_autoptr(GPtrArray) contestants = sorted_contestants(case_at(canvas, 0), by_memory);
    for (guint e = 0; e < contestants->len; e++) {
        const ContestantResult *contestant = g_ptr_array_index(contestants, e);
        if (contestant->timed && contestant_peak_bytes(contestant) > 0 &&
            (contestant->role != ROLE_CONTROL || canvas->rows == 0)) {
            g_autofree char *detail =
                g_strdup_printf(":  %s", format_bytes(contestant_peak_bytes(contestant)).text);
            add_bar(canvas, contestant, detail,
                    (Estimate){contestant_peak_bytes(contestant) / 1024, NAN, NAN});
        }
    }
    start_bars_at_the_left(canvas, label_count);
    return g_strdup(case_at(canvas, 0)->timer == TIMER_KERNEL
                        ? "peak heap and stack of one solve, in KiB (log scale)"
                        : "peak memory of the whole process, in KiB (log scale)");
}

static char *draw_spread(Canvas *canvas) {
    const CaseResult *case_result = case_at(canvas, 0);
    for (guint e = 0; e < case_result->contestants->len && canvas->rows < MOST_ROWS &&
                      case_contestant(case_result, e)->timed;
         e++) {
        const ContestantResult *contestant = case_contestant(case_result, e);
        g_autofree char *label = contestant_label(contestant);
        g_autofree char *detail =
            g_strdup_printf(":  median %s", format_time(contestant->time.middle).text);
        const Paint paint = add_row(canvas, contestant->name, label, detail);
        for (guint i = 0; i < contestant->times->len; i += 1 + contestant->times->len / MOST_DOTS) {
            const double ratio =
                g_array_index(contestant->times, RoundTime, i).wall_ns / contestant->time.middle;
            g_string_append_printf(canvas->data, "%u %g %u\n", canvas->rows, 100 * (ratio - 1),
                                   paint.rgb);
            cover(canvas, 100 * (ratio - 1));
        }
    }
    gnuplot_number(canvas->script, "x_low", fmin(-2, canvas->low * 1.1));
    gnuplot_number(canvas->script, "x_high", fmax(2, canvas->high * 1.1));
    return g_strdup("each round's time, in percent above or below the median");
}

static char *draw_scaling(Canvas *canvas) {
    const GPtrArray *curves = canvas->chart->series->curves;
    for (guint c = 0; c < MIN(curves->len, MOST_ROWS); c++) {
        const Curve *curve = g_ptr_array_index(curves, c);
        g_autofree char *detail =
            g_strdup_printf(isnan(curve->exponent) ? (curve->skips_steps ? " (skips steps)" : " ")
                                                   : " (exponent %.2f)",
                            curve->exponent);
        g_autofree char *label = curve_label(canvas->chart->series, curve);
        g_autofree char *name = format_shortened(label, 22);
        const Paint paint = add_row(canvas, curve->name, name, detail);
        g_string_append_printf(canvas->script, "set linetype %u linecolor rgb %u pointtype %u\n",
                               canvas->rows, paint.rgb, paint.marker);
        for (guint p = 0; p < curve->points->len; p++) {
            const Point point = g_array_index(curve->points, Point, p);
            g_string_append_printf(canvas->data, "%g %g\n", point.cells, point.ns_per_step);
            cover(canvas, point.ns_per_step);
        }
        g_string_append(canvas->data, "\n\n");
    }
    gnuplot_log_axis(canvas->script, 'x', case_at(canvas, 0)->cells,
                     case_at(canvas, canvas->chart->cases->len - 1)->cells, label_count);
    gnuplot_log_axis(canvas->script, 'y', canvas->low, canvas->high, label_time);
    return g_strdup("cells (log scale)");
}

static void write_titles(const Canvas *canvas) {
    const Chart *chart = canvas->chart;
    const CaseResult *case_result = case_at(canvas, 0);
    const bool one_size = chart->cases->len == 1 || chart->kind == CHART_PHASES;
    g_autofree char *size =
        one_size
            ? case_describe_size(case_result)
            : g_strdup(chart->kind == CHART_SCALING ? "time per step against size" : "by size");
    g_autofree char *timing = chart->kind == CHART_PHASES
                                  ? g_strconcat(timer_names[case_result->timer], " timer", NULL)
                                  : case_describe_timing(case_result);
    g_autofree char *subtitle = g_strdup_printf(
        "%s: %s, %s%s",
        *case_result->description != '\0' ? case_result->description : case_result->problem, size,
        timing, canvas->rows == MOST_ROWS ? " (first rows)" : "");
    g_autofree char *short_title = format_shortened(chart->title, TITLE_LETTERS);
    g_autofree char *short_subtitle = format_shortened(subtitle, TITLE_LETTERS + 18);
    gnuplot_text(canvas->script, "heading", short_title);
    gnuplot_text(canvas->script, "subheading", short_subtitle);
}

GString *chart_draw(const Chart *chart, Palette *palette, const char *format, GError **error) {
    static const struct {
        const char *template_name;
        char *(*draw)(Canvas *canvas); /* returns the label of the x axis */
    } kinds[CHART_KINDS] = {{"bars", draw_speedups}, {"lines", draw_scaling}, {"bars", draw_ladder},
                            {"bars", draw_counts},   {"bars", draw_phases},   {"bars", draw_memory},
                            {"dots", draw_spread}};
    g_autoptr(GString) script = g_string_new(NULL);
    g_autoptr(GString) data = g_string_new(NULL);
    Canvas canvas = {chart, palette, script, data, 0, NAN, NAN};
    g_string_append_printf(script, "array labels[%d]\n", MOST_ROWS);
    g_autofree char *axis = kinds[chart->kind].draw(&canvas);
    gnuplot_text(script, "x_label", axis);
    gnuplot_number(script, "rows", canvas.rows);
    write_titles(&canvas);
    g_string_append_printf(script, "$data << END\n%sEND\n", data->str);
    return gnuplot_draw(script, kinds[chart->kind].template_name, format, error);
}
