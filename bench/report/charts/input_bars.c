#include "bench/report/charts/input_bars.h"

#include "bench/core/base/sorting.h"
#include "bench/core/base/words.h"
#include "bench/report/text/labels.h"
#include "bench/report/text/verdict_text.h"

/* In place of the index of an input, this stands for the geometric mean. */
static const guint ALL_INPUTS = G_MAXUINT;

static double speed_of(const InputSet *set, guint input, const char *name, const Setup *setup) {
    return input == ALL_INPUTS ? input_set_mean(set, name, setup->label)
                               : input_set_speed(set, input, name, setup->label);
}

static const char *describe_speeds(BarChart *chart, const InputSet *set, Span speeds) {
    GString *text = g_string_new(NULL);
    if (set->has_bytes) {
        append_range(format_rate(speeds.least), format_rate(speeds.most), "", text);
    } else {
        append_range(format_ratio(speeds.least), format_ratio(speeds.most), "×", text);
    }
    return bar_chart_take(chart, g_string_free(text, FALSE));
}

static Bar *add_row(BarChart *chart, const InputSet *set, guint input,
                    const ContestantResult *one) {
    const CaseResult *case_result = input_set_case(set, input == ALL_INPUTS ? 0 : input);
    const Consensus *consensus = case_result->consensus;
    Bar *bar =
        bar_chart_add(chart, input == ALL_INPUTS ? NULL : case_result, without_interval(NAN));
    Span speeds = SPAN_EMPTY;
    Span times = SPAN_EMPTY;
    for (guint i = 0; i < consensus->setups->len; i++) {
        const Setup *setup = consensus_setup(consensus, i);
        const double speed = speed_of(set, input, one->name, setup);
        const ContestantResult *there = setup_contestant(setup, one->name);
        speeds = span_with(speeds, speed);
        times = span_with(times, there != NULL && there->timed ? there->time.middle : NAN);
        if (case_has_setups(case_result)) {
            bar_chart_add_mark(chart, bar, setup, speed);
        } else {
            bar->value = without_interval(speed);
            axis_cover(&chart->axis, speed);
        }
    }
    bar->contestant = input == ALL_INPUTS ? NULL : one;
    bar->rgb = palette_paint(chart->palette, case_result->problem, one->name).rgb;
    bar->cells[0] = bar_chart_take(chart, contestant_label(one));
    if (input != ALL_INPUTS && times.most > 0) {
        GString *text = g_string_new(NULL);
        append_range(format_time(times.least), format_time(times.most), "", text);
        bar->cells[1] = bar_chart_take(chart, g_string_free(text, FALSE));
    }
    bar->cells[2] = speeds.most > 0 ? describe_speeds(chart, set, speeds) : contestant_outcome(one);
    return bar;
}

static guint rank_of(const InputSet *set, const ContestantResult *one) {
    guint rank = 0;
    while (rank < set->ranked->len && input_set_ranked(set, rank)->name != one->name) {
        rank++;
    }
    return rank;
}

static gint by_rank(gconstpointer a, gconstpointer b, gpointer set) {
    return smaller_first(rank_of(set, *(const ContestantResult *const *)a),
                         rank_of(set, *(const ContestantResult *const *)b));
}

/* Each input lists the variants in the order of their means, so that a row is easy to follow. */
static void add_input(BarChart *chart, const InputSet *set, guint input) {
    const CaseResult *case_result = input_set_case(set, input);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = 0; i < case_result->contestants->len; i++) {
        ContestantResult *one = case_contestant(case_result, i);
        if (!contestant_is_yardstick(one) && !one->unpaired) {
            g_ptr_array_add(rows, one);
        }
    }
    g_ptr_array_sort_with_data(rows, by_rank, (gpointer)set);
    for (guint i = 0; i < rows->len; i++) {
        Bar *bar = add_row(chart, set, input, g_ptr_array_index(rows, i));
        bar->group = i == 0 ? bar_chart_take(chart, case_describe_input(case_result)) : NULL;
    }
}

/* The means come first, so that they stay if the last rows have to be left out. */
BarChart *input_bars(const InputSet *set, Palette *palette) {
    const CaseResult *first = input_set_case(set, 0);
    g_autofree char *caption =
        g_strconcat(set->has_bytes ? "the bytes of input per second"
                                   : "the speed-up over the baseline (log scale)",
                    case_has_setups(first) ? "; a bar ends at its lowest mark" : "", NULL);
    g_autofree char *work = case_describe_work(first);
    BarChart *chart =
        bar_chart_new(set->has_bytes ? UNIT_RATE : UNIT_RATIO, g_intern_string(caption), palette);
    bar_chart_add_columns(chart, "lr|l",
                          WORDS("variant", "time", set->has_bytes ? "throughput" : "speed-up"));
    chart->captions = (Captions){.title = bar_chart_take(chart, input_set_in_short(set)),
                                 .question = "",
                                 .setting = bar_chart_text(chart, "The times are for %s.", work)};
    for (guint i = 0; i < set->ranked->len; i++) {
        add_row(chart, set, ALL_INPUTS, input_set_ranked(set, i))->group =
            i == 0 ? "geometric mean" : NULL;
    }
    for (guint i = 0; i < set->cases->len; i++) {
        add_input(chart, set, i);
    }
    return chart;
}
