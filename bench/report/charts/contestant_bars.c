#include "bench/report/charts/contestant_bars.h"

#include "bench/report/text/counts.h"
#include "bench/report/text/labels.h"

void bars_set_captions(BarChart *chart, char *title, const CaseResult *case_result) {
    chart->captions = (Captions){bar_chart_take(chart, title), case_result->question,
                                 bar_chart_take(chart, case_describe_setting(case_result)), NULL};
}

Bar *bars_add_contestant(BarChart *chart, const CaseResult *case_result,
                         const ContestantResult *contestant, Estimate value) {
    Bar *bar = bar_chart_add(chart, case_result, value);
    bar->contestant = contestant;
    bar->rgb = palette_paint(chart->palette, case_result->problem, contestant->name).rgb;
    bar->cells[0] = bar_chart_take(chart, contestant_label(contestant));
    return bar;
}

const char *bars_time_cell(BarChart *chart, const ContestantResult *one) {
    return one->timed ? bar_chart_text(chart, "%s", format_time(one->time.middle).text) : NULL;
}

const char *bars_rate_cell(BarChart *chart, const CaseResult *case_result,
                           const ContestantResult *one) {
    return bar_chart_text(chart, "%s",
                          format_rate(contestant_bytes_per_second(case_result, one)).text);
}

const char *bars_count_cell(BarChart *chart, const ContestantResult *one, Figure figure) {
    return bar_chart_text(chart, "%s", count_format(figure, one->highest.figures[figure]).text);
}
