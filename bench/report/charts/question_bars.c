#include "bench/report/charts/question_bars.h"

#include "bench/report/text/conclusion.h"
#include "bench/report/text/consensus_text.h"
#include "bench/report/text/counts.h"
#include "bench/report/text/labels.h"
#include "bench/report/text/series_text.h"
#include "bench/report/text/verdict_text.h"

enum { MOST_SIDES = 4 };

static const ContestantResult *contestant_of(const CaseResult *case_result, const char *label) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (one->label == label && !one->unpaired) {
            return one;
        }
    }
    return NULL;
}

static const char *name_along(const Series *series) {
    return dimension_name(series->along, series_case(series, 0));
}

/* The heading of the first column names what the series run along, if that is the same for all.
 * Otherwise each row names its own. */
static const char *first_heading(const Question *question) {
    const char *first = name_along(g_ptr_array_index(question->series, 0));
    for (guint s = 1; s < question->series->len; s++) {
        if (strcmp(name_along(g_ptr_array_index(question->series, s)), first) != 0) {
            return "";
        }
    }
    return first;
}

/* The side with the most wins comes last, on the right, which is where its bars point. */
static void add_columns(BarChart *chart, const Question *question) {
    bar_chart_add_columns(chart, "r", (const char *const[]){first_heading(question)});
    for (guint i = MIN(question->sides->len, MOST_SIDES); i-- > 0;) {
        const QuestionSide *side = question_side(question, i);
        chart->columns[chart->column_count++] =
            (BarColumn){side->label, ALIGN_RIGHT, side->problem, side->variant, false};
    }
    bar_chart_add_columns(chart, "|l", (const char *const[]){"lead"});
}

static const char *side_cell(BarChart *chart, const ContestantResult *one) {
    if (one == NULL) {
        return NULL;
    }
    if (one->fails_elsewhere) {
        return one->note;
    }
    return one->timed ? bar_chart_text(chart, "%s", format_time(one->time.middle).text)
                      : contestant_outcome(one);
}

/* A lead of the side with the most wins points to the right, and any other to the left. */
static Estimate directed(const Question *question, const Lead *lead) {
    const Estimate ratio =
        lead->margin.verdict != VERDICT_NONE ? lead->margin.ratio : without_interval(NAN);
    if (lead->runner_up != NULL && lead->ahead[0]->label != question_side(question, 0)->label) {
        return (Estimate){1 / ratio.middle, 1 / ratio.high, 1 / ratio.low};
    }
    return ratio;
}

/* The cell is narrow, and the bar's colour already shows whether the lead is steady. */
static const char *lead_cell(BarChart *chart, const Consensus *consensus) {
    const Formatted least = format_number(consensus->lead.least);
    const Formatted most = format_number(consensus->lead.most);
    if (consensus->agreement == AGREEMENT_PARTLY) {
        return "unclear";
    }
    if (consensus->agreement == AGREEMENT_NONE || consensus->agreement == AGREEMENT_DEPENDS ||
        strcmp(least.text, most.text) == 0) {
        return bar_chart_take(chart, consensus_describe_lead(consensus));
    }
    return bar_chart_text(chart, "%s–%s×", least.text, most.text);
}

static Bar *add_case(BarChart *chart, const Question *question, const CaseResult *case_result) {
    const Consensus *consensus = case_result->consensus;
    const bool has_setups = case_has_setups(case_result);
    Bar *bar =
        bar_chart_add(chart, case_result,
                      has_setups ? without_interval(NAN) : directed(question, &case_result->lead));
    for (guint i = 0; has_setups && i < consensus->setups->len; i++) {
        const Setup *setup = consensus_setup(consensus, i);
        bar_chart_add_mark(chart, bar, setup, directed(question, &setup->lead).middle);
    }
    for (guint c = 1; c < chart->columns_before; c++) {
        bar->cells[c] = side_cell(chart, contestant_of(case_result, chart->columns[c].heading));
    }
    const char *lead = lead_cell(chart, consensus);
    const ContestantResult *winner = case_winner(case_result);
    if (winner != NULL) {
        bar->rgb = palette_paint(chart->palette, case_result->problem, winner->name).rgb;
    }
    bar->cells[chart->columns_before] = winner != NULL && question->sides->len > 2
                                            ? bar_chart_text(chart, "%s, %s", lead, winner->label)
                                            : lead;
    return bar;
}

static void add_crossing(BarChart *chart, const Series *series, Crossing crossing) {
    g_autoptr(GString) text = g_string_new("the winner changes ");
    crossing_append(series, crossing, text);
    bar_chart_add(chart, NULL, without_interval(NAN))->crossing =
        bar_chart_text(chart, "%s", text->str);
}

/* `usual_work` is what the subtitle says is timed. A series that times something else says so in
 * its group's name. */
static void add_series(BarChart *chart, const Question *question, const Series *series,
                       const char *usual_work) {
    g_autofree char *work = case_describe_work(series_case(series, 0));
    guint crossed = 0;
    for (guint i = 0; i < series->cases->len; i++) {
        if (crossed < series->crossings->len &&
            g_array_index(series->crossings, Crossing, crossed).after == i) {
            add_crossing(chart, series, g_array_index(series->crossings, Crossing, crossed++));
        }
        const CaseResult *case_result = series_case(series, i);
        Bar *bar = add_case(chart, question, case_result);
        const bool is_named_above = strcmp(chart->columns[0].heading, name_along(series)) == 0;
        bar->cells[0] =
            bar_chart_take(chart, is_named_above ? dimension_value(series->along, case_result)
                                                 : dimension_describe(series->along, case_result));
        if (i == 0) {
            const char *input = bar_chart_take(chart, series_describe_input(series));
            bar->group = strcmp(work, usual_work) == 0
                             ? input
                             : bar_chart_text(chart, "%s (%s)", input, work);
        }
    }
}

/* One line on why the side with the most wins is ahead; or NULL. */
static const char *short_cause(BarChart *chart, const Question *question) {
    const CaseResult *counted =
        question->sides->len > 0 ? question_side(question, 0)->counted : NULL;
    return counted != NULL ? bar_chart_take(chart, cause_in_a_line(counted)) : NULL;
}

BarChart *question_bars(const Question *question, Palette *palette) {
    const bool has_setups = question->widest->setups->len > 1;
    BarChart *chart = bar_chart_new(
        UNIT_LEAD,
        has_setups ? "the winner's speed-up (log scale); a bar ends at its lowest mark"
                   : "the winner's speed-up (log scale, 95% intervals)",
        palette);
    const CaseResult *first = series_case(g_ptr_array_index(question->series, 0), 0);
    g_autofree char *work = case_describe_work(first);
    g_autofree char *times = case_describe_times(first);
    chart->captions =
        (Captions){.title = bar_chart_take(chart, conclusion_in_short(question)),
                   .question = question->text,
                   .setting = bar_chart_text(chart, "%s%s", times,
                                             question->sides->len > MOST_SIDES
                                                 ? " They are those of the variants that win most."
                                                 : ""),
                   .footnote = short_cause(chart, question),
                   .explanation = bar_chart_take(chart, conclusion_causes(question))};
    add_columns(chart, question);
    for (guint s = 0; s < question->series->len; s++) {
        add_series(chart, question, g_ptr_array_index(question->series, s), work);
    }
    return chart;
}
