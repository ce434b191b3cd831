#include "bench/report/charts/case_bars.h"

#include "bench/core/base/sorting.h"
#include "bench/lab/analyze/ladder.h"
#include "bench/lab/analyze/rounds.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/charts/contestant_bars.h"
#include "bench/report/text/labels.h"
#include "bench/report/text/verdict_text.h"

static const char *failure_cell(BarChart *chart, const ContestantResult *one) {
    if (*one->note == '\0') {
        return contestant_outcome(one);
    }
    return bar_chart_text(chart, "%s, %s", contestant_outcome(one), one->note);
}

static const char *speedup_cell(BarChart *chart, const ContestantResult *one) {
    const Speedup *speedup = &one->speedup;
    if (isnan(speedup->ratio.middle)) {
        return one->timed ? "no paired round" : failure_cell(chart, one);
    }
    if (speedup->verdict == VERDICT_BASELINE) {
        return "baseline";
    }
    return bar_chart_take(chart, speedup_describe_with(speedup, contestant_outcome(one)));
}

static void add_speedup(BarChart *chart, const CaseResult *case_result,
                        const ContestantResult *one) {
    /* A floor is a line across the chart, and not a bar among the others. */
    const bool is_line = one->role == ROLE_FLOOR && one->timed && one != case_result->baseline;
    Bar *bar = bars_add_contestant(chart, case_result, one,
                                   is_line ? without_interval(NAN) : one->speedup.ratio);
    bar->cells[1] = bars_time_cell(chart, one);
    bar->cells[2] = bars_rate_cell(chart, case_result, one);
    bar->cells[3] = bars_count_cell(chart, one, FIGURE_INSTRUCTIONS);
    bar->cells[4] = is_line ? "the dashed line" : speedup_cell(chart, one);
    if (is_line) {
        chart->floor = one->speedup.ratio.middle;
        axis_cover(&chart->axis, chart->floor);
        chart->captions.footnote = bar_chart_text(
            chart, "%s solves nothing: it shows the least that the work could take.", one->label);
    }
}

static bool has_time(const CaseResult *case_result, const char *name) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (one->name == name && one->timed) {
            return true;
        }
    }
    return false;
}

/* Where the chart's baseline has no time, no bar can be over it: only that is shown. */
static void add_group(BarChart *chart, const CaseResult *case_result, Dimension along,
                      const char *baseline) {
    const guint first = chart->bars->len;
    const bool comparable = has_time(case_result, baseline);
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        const bool is_rival = one->role != ROLE_CONTROL && one->role != ROLE_FLOOR;
        const bool has_bar = comparable && (is_rival || one == case_result->baseline);
        if (has_bar || (is_rival && !one->timed)) {
            add_speedup(chart, case_result, one);
        }
    }
    if (first < chart->bars->len) {
        g_array_index(chart->bars, Bar, first).group =
            bar_chart_take(chart, dimension_describe(along, case_result));
    }
}

static BarChart *new_speedup_chart(Palette *palette) {
    BarChart *chart = bar_chart_new(
        UNIT_RATIO, "the speed-up over the baseline (log scale, 95% intervals)", palette);
    bar_chart_add_columns(
        chart, "lrrr|l",
        (const char *const[]){"variant", "time", "throughput", "instructions", "speed-up"});
    return chart;
}

BarChart *speedup_bars(const CaseResult *const *cases, guint count G_GNUC_UNUSED,
                       Palette *palette) {
    BarChart *chart = new_speedup_chart(palette);
    bars_set_captions(chart, lead_in_short(cases[0]), cases[0]);
    for (guint i = 0; i < cases[0]->contestants->len; i++) {
        if (contestant_is_listed(case_contestant(cases[0], i))) {
            add_speedup(chart, cases[0], case_contestant(cases[0], i));
        }
    }
    return chart;
}

BarChart *series_speedup_bars(const Series *series, const CaseResult *const *cases, guint count,
                              Palette *palette) {
    const char *baseline = cases[0]->baseline->name;
    BarChart *chart = new_speedup_chart(palette);
    const char *rival = cases[0]->baseline->label;
    for (guint c = 0; c < count; c++) {
        if (cases[c]->baseline->name != baseline && has_time(cases[c], baseline)) {
            rival = "the slowest"; /* which stands in where the results name no baseline */
        }
    }
    const char *title =
        dimension_is_size(series->along)
            ? bar_chart_text(chart, "The speed-up over %s at each size", rival)
            : bar_chart_text(chart, "The speed-up over %s, by %s", rival, series->along.parameter);
    chart->captions = (Captions){title, cases[0]->question,
                                 bar_chart_take(chart, series_describe_setting(series)), NULL};
    for (guint c = 0; c < count; c++) {
        add_group(chart, cases[c], series->along, baseline);
    }
    return chart;
}

static char *describe_largest_step(const GPtrArray *rungs) {
    const ContestantResult *largest = NULL;
    for (guint i = 0; i < rungs->len; i++) {
        const ContestantResult *rung = g_ptr_array_index(rungs, i);
        if (verdict_differs(rung->step.verdict) &&
            (largest == NULL ||
             speedup_gap_percent(&rung->step) > speedup_gap_percent(&largest->step))) {
            largest = rung;
        }
    }
    if (largest == NULL) {
        return g_strdup("No step is shown to change the speed");
    }
    g_autofree char *step =
        speedup_in_short(largest->label, &largest->step, largest->before->label);
    return g_strconcat("The largest step: ", step, NULL);
}

BarChart *ladder_bars(const CaseResult *const *cases, guint count G_GNUC_UNUSED, Palette *palette) {
    g_autoptr(GPtrArray) rungs = case_ladder(cases[0]);
    BarChart *chart = bar_chart_new(UNIT_TIME, "the time, with 95% intervals", palette);
    bar_chart_add_columns(chart, "lrr|l",
                          (const char *const[]){"", "time", "instructions", "gain"});
    bars_set_captions(chart, describe_largest_step(rungs), cases[0]);
    chart->captions.footnote = "Each gain is the speed-up over the row above.";
    for (guint i = 0; i < rungs->len; i++) {
        const ContestantResult *rung = g_ptr_array_index(rungs, i);
        Bar *bar = bars_add_contestant(chart, cases[0], rung, rung->time);
        bar->cells[1] = bars_time_cell(chart, rung);
        bar->cells[2] = bars_count_cell(chart, rung, FIGURE_INSTRUCTIONS);
        if (!rung->timed) {
            bar->cells[3] = failure_cell(chart, rung);
        } else if (rung->before != NULL) {
            bar->cells[3] = bar_chart_take(chart, rung_describe(rung));
        }
    }
    return chart;
}

BarChart *phase_bars(const CaseResult *const *cases, guint count, Palette *palette) {
    BarChart *chart = bar_chart_new(UNIT_TIME, "the time, with 95% intervals", palette);
    bar_chart_add_columns(chart, "lr|", (const char *const[]){"", "time"});
    g_autofree char *input = case_describe_input(cases[0]);
    chart->captions = (Captions){bar_chart_text(chart, "Where the time goes on %s", input), "",
                                 "Each part is timed by itself.", NULL};
    for (guint c = 0; c < count; c++) {
        const char *group = bar_chart_take(chart, case_describe_work(cases[c]));
        for (guint i = 0; i < cases[c]->contestants->len; i++) {
            const ContestantResult *one = case_contestant(cases[c], i);
            if (one->timed && contestant_is_listed(one)) {
                Bar *bar = bars_add_contestant(chart, cases[c], one, one->time);
                bar->cells[1] = bars_time_cell(chart, one);
                bar->group = g_steal_pointer(&group);
            }
        }
    }
    return chart;
}

static gint least_memory_first(gconstpointer a, gconstpointer b) {
    return smaller_first(((const Bar *)a)->value.middle, ((const Bar *)b)->value.middle);
}

BarChart *memory_bars(const CaseResult *const *cases, guint count G_GNUC_UNUSED, Palette *palette) {
    BarChart *chart = bar_chart_new(UNIT_COUNT, "the peak memory, in KiB", palette);
    bar_chart_add_columns(chart, "lrr|", (const char *const[]){"variant", "time", "memory"});
    bars_set_captions(chart,
                      g_strdup(cases[0]->timer == TIMER_KERNEL
                                   ? "The heap and stack of one solve at their peak"
                                   : "The memory of the whole process at its peak"),
                      cases[0]);
    for (guint i = 0; i < cases[0]->contestants->len; i++) {
        const ContestantResult *one = case_contestant(cases[0], i);
        const double bytes = contestant_peak_bytes(one);
        if (one->timed && bytes > 0 && contestant_is_listed(one)) {
            Bar *bar = bars_add_contestant(chart, cases[0], one, without_interval(bytes / 1024));
            bar->cells[1] = bars_time_cell(chart, one);
            bar->cells[2] = bar_chart_text(chart, "%s", format_bytes(bytes).text);
        }
    }
    g_array_sort(chart->bars, least_memory_first);
    return chart;
}

BarChart *spread_bars(const CaseResult *const *cases, guint count G_GNUC_UNUSED, Palette *palette) {
    BarChart *chart =
        bar_chart_new(UNIT_PERCENT, "each round's time, above or below the median", palette);
    bar_chart_add_columns(chart, "lr|", (const char *const[]){"variant", "median"});
    bars_set_captions(chart, g_strdup("How far the rounds differ"), cases[0]);
    chart->shows_rounds = true;
    for (guint i = 0; i < cases[0]->contestants->len; i++) {
        const ContestantResult *one = case_contestant(cases[0], i);
        if (one->timed && contestant_is_listed(one)) {
            g_autoptr(GArray) ends = contestant_spread(one, 2);
            const double least = 100 * (g_array_index(ends, double, 0) / one->median_ns - 1);
            const double most =
                100 * (g_array_index(ends, double, ends->len - 1) / one->median_ns - 1);
            /* The axis reaches a little past the dots, and at least 2% to each side. */
            const Estimate range = {0, fmin(-2, 1.1 * least), fmax(2, 1.1 * most)};
            bars_add_contestant(chart, cases[0], one, range)->cells[1] =
                bar_chart_text(chart, "%s", format_time(one->median_ns).text);
        }
    }
    return chart;
}

BarChart *time_bars(const CaseResult *case_result, Palette *palette) {
    BarChart *chart = bar_chart_new(UNIT_TIME, NULL, palette);
    bar_chart_add_columns(chart, "lrr|rrlrl",
                          (const char *const[]){"variant", "time", "throughput", "speed-up",
                                                "95% interval", "verdict", "peak memory", "note"});
    chart->columns[4].is_minor = true;
    chart->columns[6].is_minor = true;
    chart->columns[7].is_minor = true;
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (!contestant_is_listed(one)) {
            continue;
        }
        Bar *bar = bars_add_contestant(chart, case_result, one, one->time);
        bar->cells[0] = bar_chart_take(chart, contestant_label_in_full(one));
        bar->cells[1] = bars_time_cell(chart, one);
        bar->cells[2] = bars_rate_cell(chart, case_result, one);
        bar->cells[3] = bar_chart_text(chart, "%s", speedup_describe(&one->speedup).text);
        bar->cells[4] = bar_chart_take(chart, speedup_describe_interval(&one->speedup));
        bar->cells[5] = contestant_outcome(one);
        bar->cells[6] = bar_chart_text(chart, "%s", contestant_describe_memory(one).text);
        bar->cells[7] = one->note;
    }
    return chart;
}
