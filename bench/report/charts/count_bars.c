/* counts_bars: the time of one solve beside the counts that differ most. */
#include "bench/core/base/sorting.h"
#include "bench/lab/analyze/cause.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/charts/case_bars.h"
#include "bench/report/charts/contestant_bars.h"
#include "bench/report/text/cause_text.h"
#include "bench/report/text/counts.h"

/* It has the time, the instructions, the cause, and as many more counts as these allow. */
enum { MOST_GROUPS = 5, MOST_ROWS = 18 };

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
        Bar *bar = bars_add_contestant(chart, case_result, one,
                                       without_interval(100 * (figure_of(one, figure) / most)));
        bar->cells[1] = figure == FIGURE_WALL_NS ? bars_time_cell(chart, one)
                                                 : bars_count_cell(chart, one, figure);
        if (i == 0) {
            bar->group = figure == FIGURE_WALL_NS ? "time" : figure_info[figure].label;
        }
    }
}

static gint widest_gap_first(gconstpointer a, gconstpointer b, gpointer samples) {
    return smaller_first(counts_gap(samples, *(const Figure *)b),
                         counts_gap(samples, *(const Figure *)a));
}

/* Slowest first. */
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
        bars_set_captions(chart, cause_in_short(slowest, fastest, gap.ratio.middle), cases[0]);
    } else {
        bars_set_captions(chart, g_strdup("The time of one solve, and what it does"), cases[0]);
    }
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (shown[figure]) {
            add_count_group(chart, cases[0], counted, figure);
        }
    }
    g_autoptr(GArray) others = list_differing(slowest, fastest, shown);
    const guint most_rows = MIN(MOST_ROWS, MOST_GROUPS * counted->len);
    for (guint i = 0; i < others->len && chart->bars->len + counted->len <= most_rows; i++) {
        add_count_group(chart, cases[0], counted, g_array_index(others, Figure, i));
    }
    return chart;
}
