/* report_append_answers. */
#include "bench/lab/analyze/best_cases.h"
#include "bench/report/charts/case_bars.h"
#include "bench/report/pages/bar_html.h"
#include "bench/report/pages/curve_html.h"
#include "bench/report/pages/page.h"
#include "bench/report/pages/report_parts.h"
#include "bench/report/text/findings.h"
#include "bench/report/text/labels.h"
#include "bench/report/text/series_text.h"

enum { MOST_CARDS = 12 };

static const char NO_CAUSE[] =
    "These results do not show why. That takes a winner, and its counts from bench --counts.";

/* Every card has these three parts and a figure, so that those of neighbours line up. */
static void open_card(const char *question, const char *title, const char *cause, GString *out) {
    page_append(out, "<article>\n<p class=question>%s</p>\n<h2>%s</h2>\n<p class=cause>%s</p>\n",
                question, title, cause);
}

void report_append_card(const BarChart *chart, const char *remark, GString *out) {
    const Captions *captions = &chart->captions;
    open_card(captions->question, captions->title,
              captions->footnote != NULL ? captions->footnote : remark, out);
    g_string_append(out, "<figure>\n");
    bar_html_append(chart, out);
    page_append(out, "<figcaption>%s The bars show %s.</figcaption>\n</figure>\n</article>\n",
                captions->setting, chart->axis_caption);
}

/* Takes the chart. */
static void append_card(BarChart *chart, const char *remark, GString *out) {
    report_append_card(chart, remark, out);
    bar_chart_free(chart);
}

/* Returns how many charts of that kind there are. */
static guint append_cards(const Gallery *gallery, ChartKind kind, const char *remark,
                          GString *out) {
    guint count = 0;
    for (guint c = 0; c < gallery->charts->len; c++) {
        const Chart *chart = g_ptr_array_index(gallery->charts, c);
        if (chart->kind != kind) {
            continue;
        }
        if (count < MOST_CARDS) {
            append_card(chart_bars(chart, gallery->palette), remark, out);
        }
        count++;
    }
    if (count > MOST_CARDS) {
        page_append(out,
                    "<p class=remark>These are the first %d of %u; <code>gridlab plot</code> draws "
                    "them all.</p>\n",
                    MOST_CARDS, count);
    }
    return count;
}

/* For the sweeps that ask no question, and have a parameter, a cliff or more than one winner. */
static void append_sweeps(const Gallery *gallery, GString *out) {
    guint count = 0;
    for (guint s = 0; s < gallery->series->len && count < MOST_CARDS; s++) {
        const Series *series = g_ptr_array_index(gallery->series, s);
        const bool is_telling = series->winner_changes || series_cliff(series) != NULL ||
                                !dimension_is_size(series->along);
        if (!is_telling || series->curves->len == 0 || *series_case(series, 0)->question != '\0') {
            continue;
        }
        g_autofree char *title = series_in_short(series);
        g_autofree char *setting = series_describe_setting(series);
        open_card(series->name, title, setting, out);
        curve_html_append(series, gallery->palette, out);
        g_string_append(out, "</article>\n");
        count++;
    }
}

static void append_best_cases(const Results *results, Palette *palette, GString *out) {
    g_autoptr(GPtrArray) cases = best_cases_list(results);
    for (guint c = 0; c < MIN(cases->len, MOST_CARDS); c++) {
        const CaseResult *best = g_ptr_array_index(cases, c);
        BarChart *chart = speedup_bars(&best, 1, palette);
        chart->captions.question =
            bar_chart_text(chart, "Which is the fastest at %s?", best->problem);
        append_card(chart, "", out);
    }
}

/* Takes the findings. */
static void append_findings(GPtrArray *findings, const char *class_name, GString *out) {
    g_autoptr(GString) items = g_string_new(NULL);
    findings_print(findings, STYLE_HTML, items);
    if (items->len > 0) {
        g_string_append_printf(out, "<ul class=%s>\n%s</ul>\n", class_name, items->str);
    }
}

void report_append_answers(const Results *results, const Gallery *gallery, GString *out) {
    append_findings(findings_of_contestants(results), "notices", out);
    g_string_append(out, "<div id=\"answers\" class=cards>\n");
    const guint questions = append_cards(gallery, CHART_QUESTION, NO_CAUSE, out);
    append_sweeps(gallery, out);
    if (questions == 0) {
        append_best_cases(results, gallery->palette, out);
    }
    g_string_append(out, "</div>\n<div class=cards>\n");
    append_cards(gallery, CHART_LADDER, "", out);
    append_findings(findings_caveats(results), "caveats", out);
    g_string_append(out, "</div>\n");
}
