#include "bench/report/charts/case_bars.h"

#include "bench/core/base/sorting.h"
#include "bench/lab/analyze/cause.h"
#include "bench/lab/analyze/ladder.h"
#include "bench/lab/analyze/rounds.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/text/consensus_text.h"
#include "bench/report/text/counts.h"
#include "bench/report/text/labels.h"
#include "bench/report/text/verdict_text.h"

/* The chart of counts has a group of bars for the time, the instructions and each count that is
 * blamed for the gap. It gets groups for more counts for as long as it stays within these limits.
 */
enum { MOST_COUNT_GROUPS = 5, MOST_COUNT_ROWS = 18 };

/* Takes the title. */
static void set_captions(BarChart *chart, char *title, const CaseResult *case_result) {
    chart->captions =
        (Captions){.title = bar_chart_take(chart, title),
                   .question = case_result->question,
                   .setting = bar_chart_take(chart, case_describe_setting(case_result))};
}

/* Adds a row in the contestant's colour, with its label in the first cell. */
static Bar *add_contestant(BarChart *chart, const CaseResult *case_result,
                           const ContestantResult *contestant, Estimate value) {
    Bar *bar = bar_chart_add(chart, case_result, value);
    bar->contestant = contestant;
    bar->rgb = palette_paint(chart->palette, case_result->problem, contestant->name).rgb;
    bar->cells[0] = bar_chart_take(chart, contestant_label(contestant));
    return bar;
}

/* Each of these three cells is empty if the contestant has no such figure. */
static const char *time_cell(BarChart *chart, const ContestantResult *one) {
    return one->timed ? bar_chart_text(chart, "%s", format_time(one->time.middle).text) : NULL;
}

static const char *rate_cell(BarChart *chart, const CaseResult *case_result,
                             const ContestantResult *one) {
    return bar_chart_take(chart, contestant_describe_throughput(case_result, one));
}

static const char *count_cell(BarChart *chart, const ContestantResult *one, Figure figure) {
    return bar_chart_text(chart, "%s", count_format(figure, one->highest.figures[figure]).text);
}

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

/* A mark for each setup takes the place of the interval, and of the rows of other runs. */
static void mark_speedups(BarChart *chart, Bar *bar) {
    const Consensus *consensus = bar->case_result->consensus;
    const char *baseline = bar->case_result->baseline->name;
    bar->value = without_interval(NAN);
    for (guint i = 0; i < consensus->setups->len; i++) {
        const Setup *setup = consensus_setup(consensus, i);
        bar_chart_add_mark(chart, bar, setup,
                           setup_speedup(setup, bar->contestant->name, baseline).ratio.middle);
    }
    GString *cell = g_string_new(NULL);
    span_append(consensus_span(consensus, bar->contestant->name, baseline), cell);
    bar->cells[4] = bar_chart_take(chart, g_string_free(cell, FALSE));
    chart->axis_caption = "the speed-up over the baseline (log scale)";
}

static void add_speedup(BarChart *chart, const CaseResult *case_result,
                        const ContestantResult *one) {
    if (one->unpaired && case_result->consensus->has_runs) {
        return;
    }
    /* A floor is a line across the chart, and not a bar among the others. */
    const bool is_line = one->role == ROLE_FLOOR && one->timed && one != case_result->baseline;
    Bar *bar = add_contestant(chart, case_result, one,
                              is_line ? without_interval(NAN) : one->speedup.ratio);
    bar->cells[1] = time_cell(chart, one);
    bar->cells[2] = rate_cell(chart, case_result, one);
    bar->cells[3] = count_cell(chart, one, FIGURE_INSTRUCTIONS);
    bar->cells[4] = is_line ? "the dashed line" : speedup_cell(chart, one);
    if (case_has_setups(case_result) && !is_line && one != case_result->baseline &&
        !isnan(one->speedup.ratio.middle)) {
        mark_speedups(chart, bar);
    }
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

/* Adds the rows of one case of a series. If the chart's baseline has no time in this case, then
 * nothing has a speed-up over it, and only the contestants without a time are listed. */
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
    set_captions(chart, lead_in_short(cases[0]), cases[0]);
    chart->columns[0].heading = case_is_of_programs(cases[0]) ? "command" : "variant";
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
    chart->captions = (Captions){.title = title,
                                 .question = cases[0]->question,
                                 .setting = bar_chart_take(chart, series_describe_setting(series))};
    for (guint c = 0; c < count; c++) {
        add_group(chart, cases[c], series->along, baseline);
    }
    return chart;
}

static char *describe_largest_step(const CaseResult *case_result) {
    const ContestantResult *largest = ladder_largest_step(case_result);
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
    set_captions(chart, describe_largest_step(cases[0]), cases[0]);
    chart->captions.footnote = "Each gain is the speed-up over the row above.";
    for (guint i = 0; i < rungs->len; i++) {
        const ContestantResult *rung = g_ptr_array_index(rungs, i);
        Bar *bar = add_contestant(chart, cases[0], rung, rung->time);
        bar->cells[1] = time_cell(chart, rung);
        bar->cells[2] = count_cell(chart, rung, FIGURE_INSTRUCTIONS);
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
    chart->captions = (Captions){.title = bar_chart_text(chart, "Where the time goes on %s", input),
                                 .question = "",
                                 .setting = "Each part is timed by itself."};
    for (guint c = 0; c < count; c++) {
        const char *group = bar_chart_take(chart, case_describe_work(cases[c]));
        for (guint i = 0; i < cases[c]->contestants->len; i++) {
            const ContestantResult *one = case_contestant(cases[c], i);
            if (one->timed && contestant_is_listed(one)) {
                Bar *bar = add_contestant(chart, cases[c], one, one->time);
                bar->cells[1] = time_cell(chart, one);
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
    set_captions(chart,
                 g_strdup(cases[0]->timer == TIMER_KERNEL
                              ? "The heap and stack of one solve at their peak"
                              : "The memory of the whole process at its peak"),
                 cases[0]);
    for (guint i = 0; i < cases[0]->contestants->len; i++) {
        const ContestantResult *one = case_contestant(cases[0], i);
        const double bytes = contestant_peak_bytes(one);
        if (one->timed && bytes > 0 && contestant_is_listed(one)) {
            Bar *bar = add_contestant(chart, cases[0], one, without_interval(bytes / 1024));
            bar->cells[1] = time_cell(chart, one);
            bar->cells[2] = bar_chart_text(chart, "%s", format_bytes(bytes).text);
        }
    }
    g_array_sort(chart->bars, least_memory_first);
    return chart;
}

static void add_spread(BarChart *chart, const CaseResult *case_result,
                       const ContestantResult *one) {
    g_autoptr(GArray) times = contestant_run_times(one);
    const double middle = median((double *)times->data, times->len);
    const double least = g_array_index(times, double, 0);
    const double most = g_array_index(times, double, times->len - 1);
    /* The axis reaches a little past the runs, and at least 2% to each side. */
    const Estimate range = {0, fmin(-2, 110 * (least / middle - 1)),
                            fmax(2, 105 * (most / middle - 1))};
    Bar *bar = add_contestant(chart, case_result, one, range);
    bar->cells[1] = bar_chart_text(chart, "%s", format_count(times->len).text);
    bar->cells[2] = bar_chart_text(chart, "%s", format_time(middle).text);
    bar->cells[3] =
        bar_chart_text(chart, "%s to %s", format_time(least).text, format_time(most).text);
}

BarChart *spread_bars(const CaseResult *const *cases, guint count G_GNUC_UNUSED, Palette *palette) {
    const bool has_runs = *contestant_round(cases[0]->baseline, 0)->runs_ns != '\0' ||
                          cases[0]->baseline->timed_apart;
    BarChart *chart =
        bar_chart_new(UNIT_PERCENT,
                      has_runs ? "how many runs take that much more or less than their median"
                               : "how many rounds take that much more or less than their median",
                      palette);
    bar_chart_add_columns(
        chart, "lrr|r",
        (const char *const[]){case_is_of_programs(cases[0]) ? "command" : "variant",
                              has_runs ? "runs" : "rounds", "median", "range"});
    set_captions(chart,
                 g_strdup(has_runs ? "How far the runs differ" : "How far the rounds differ"),
                 cases[0]);
    chart->shows_runs = true;
    for (guint i = 0; i < cases[0]->contestants->len; i++) {
        const ContestantResult *one = case_contestant(cases[0], i);
        if (one->timed && contestant_is_listed(one)) {
            add_spread(chart, cases[0], one);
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
        Bar *bar = add_contestant(chart, case_result, one, one->time);
        bar->cells[0] = bar_chart_take(chart, contestant_label_in_full(one));
        bar->cells[1] = time_cell(chart, one);
        bar->cells[2] = rate_cell(chart, case_result, one);
        bar->cells[3] = bar_chart_text(chart, "%s", speedup_describe(&one->speedup).text);
        bar->cells[4] = bar_chart_take(chart, speedup_describe_interval(&one->speedup));
        bar->cells[5] = contestant_outcome(one);
        bar->cells[6] = bar_chart_text(chart, "%s", contestant_describe_memory(one).text);
        bar->cells[7] = one->note;
    }
    return chart;
}

static double figure_of(const ContestantResult *one, Figure figure) {
    return figure == FIGURE_WALL_NS ? one->time.middle : one->highest.figures[figure];
}

static void add_count_group(BarChart *chart, const CaseResult *case_result,
                            const GPtrArray *counted, Figure figure) {
    double most = 0;
    for (guint i = 0; i < counted->len; i++) {
        most = fmax(most, figure_of(g_ptr_array_index(counted, i), figure));
    }
    for (guint i = 0; i < counted->len; i++) {
        const ContestantResult *one = g_ptr_array_index(counted, i);
        Bar *bar = add_contestant(chart, case_result, one,
                                  without_interval(100 * (figure_of(one, figure) / most)));
        bar->cells[1] =
            figure == FIGURE_WALL_NS ? time_cell(chart, one) : count_cell(chart, one, figure);
        if (i == 0) {
            bar->group = figure == FIGURE_WALL_NS ? "time" : figure_info[figure].label;
        }
    }
}

static gint widest_gap_first(gconstpointer a, gconstpointer b, gpointer samples) {
    return smaller_first(counts_gap(samples, *(const Figure *)b),
                         counts_gap(samples, *(const Figure *)a));
}

/* The contestants that have counts, with the slowest first. */
static GPtrArray *list_counted(const CaseResult *case_result) {
    GPtrArray *counted = g_ptr_array_new();
    for (guint i = case_result->contestants->len; i-- > 0;) {
        ContestantResult *one = case_contestant(case_result, i);
        if (contestant_has_counts(one) &&
            (!contestant_is_yardstick(one) || one == case_result->baseline)) {
            g_ptr_array_add(counted, one);
        }
    }
    return counted;
}

/* Of Figure: those that differ and are not `shown` yet, the widest gap first. */
static GArray *list_differing(const ContestantResult *one, const ContestantResult *other,
                              const bool *shown) {
    Sample samples[] = {one->highest, other->highest};
    GArray *figures = g_array_new(FALSE, FALSE, sizeof(Figure));
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
        if (!shown[figure] && counts_gap(samples, figure) > 0) {
            g_array_append_val(figures, figure);
        }
    }
    g_array_sort_with_data(figures, widest_gap_first, samples);
    return figures;
}

BarChart *counts_bars(const CaseResult *const *cases, guint count G_GNUC_UNUSED, Palette *palette) {
    g_autoptr(GPtrArray) counted = list_counted(cases[0]);
    const ContestantResult *slowest = g_ptr_array_index(counted, 0);
    const ContestantResult *fastest = g_ptr_array_index(counted, counted->len - 1);
    const Speedup gap =
        slowest->run == fastest->run ? speedup_over(fastest, slowest) : speedup_none;
    BarChart *chart = bar_chart_new(UNIT_PERCENT, "the share of the largest in its group", palette);
    bar_chart_add_columns(chart, "lr|", (const char *const[]){"", "one solve"});
    bool shown[FIGURE_COUNT] = {[FIGURE_WALL_NS] = true, [FIGURE_INSTRUCTIONS] = true};
    if (gap.verdict == VERDICT_FASTER) {
        const Cause cause = cause_find(slowest, fastest, gap.ratio.middle);
        for (guint i = 0; i < cause.count; i++) {
            shown[cause.figures[i]] = true;
        }
        set_captions(chart, cause_in_short(slowest, fastest, gap.ratio.middle), cases[0]);
    } else {
        set_captions(chart, g_strdup("The time of one solve, and what it does"), cases[0]);
    }
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (shown[figure]) {
            add_count_group(chart, cases[0], counted, figure);
        }
    }
    g_autoptr(GArray) others = list_differing(slowest, fastest, shown);
    const guint most_rows = MIN(MOST_COUNT_ROWS, MOST_COUNT_GROUPS * counted->len);
    for (guint i = 0; i < others->len && chart->bars->len + counted->len <= most_rows; i++) {
        add_count_group(chart, cases[0], counted, g_array_index(others, Figure, i));
    }
    return chart;
}
