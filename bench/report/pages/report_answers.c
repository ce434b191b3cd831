/* The report's first screen. Each answer is a card, with a question, a title, a cause and a
 * chart. */
#include "bench/lab/analyze/best_cases.h"
#include "bench/report/charts/case_bars.h"
#include "bench/report/charts/chart_choice.h"
#include "bench/report/charts/input_bars.h"
#include "bench/report/pages/chart_html.h"
#include "bench/report/pages/page.h"
#include "bench/report/pages/report_parts.h"
#include "bench/report/text/findings.h"

enum { MOST_CARDS = 12 };

static const char NO_CAUSE[] =
    "These results do not show why. A cause needs a clear winner, and counts from bench --counts.";

/* Every card has these three parts and a figure, so that those of neighbours line up. */
static void open_card(const char *question, const char *title, const char *cause, GString *out) {
    page_append(out, "<article>\n<p class=question>%s</p>\n<h2>%s</h2>\n<p class=cause>%s</p>\n",
                question, title, cause);
}

void report_append_card(const BarChart *chart, const char *remark, GString *out) {
    const Captions *captions = &chart->captions;
    const char *note = captions->footnote != NULL ? captions->footnote : remark;
    open_card(captions->question, captions->title,
              captions->explanation != NULL ? captions->explanation : note, out);
    g_string_append(out, "<figure>\n");
    if (captions->key != NULL) {
        page_append(out, "<p class=key>%s</p>\n", captions->key);
    }
    chart_html_append_bars(chart, out);
    page_append(out, "<figcaption>%s The bars show %s.</figcaption>\n</figure>\n</article>\n",
                captions->setting, chart->axis_caption);
}

/* Frees the chart. */
static void append_card(BarChart *chart, const char *remark, GString *out) {
    report_append_card(chart, remark, out);
    bar_chart_free(chart);
}

/* Appends a card for each chart of that kind, up to a limit. Returns how many such charts there
 * are. */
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

static void append_curves_card(const Series *series, CurveView view, Palette *palette,
                               GString *out) {
    g_autoptr(CurveChart) chart = curve_chart_new(series, view, palette);
    open_card(series->name, chart->captions.title, chart->captions.setting, out);
    chart_html_append_curves(chart, out);
    g_string_append(out, "</article>\n");
}

/* Appends a card for each main chart that has curves. The time for each unit gets one only where it
 * rises. */
static void append_main_curves(const Gallery *gallery, GHashTable *main_charts, GString *out) {
    guint count = 0;
    for (guint c = 0; c < gallery->charts->len && count < MOST_CARDS; c++) {
        const Chart *chart = g_ptr_array_index(gallery->charts, c);
        if (!chart_has_curves(chart) || !g_hash_table_contains(main_charts, chart)) {
            continue;
        }
        const CurveView view = {.is_per_unit = chart->kind == CHART_PER_UNIT};
        if (!view.is_per_unit || series_cliff(chart->series) != NULL) {
            append_curves_card(chart->series, view, gallery->palette, out);
            count++;
        }
    }
}

static void append_main_spreads(const Gallery *gallery, GHashTable *main_charts, GString *out) {
    for (guint c = 0; c < gallery->charts->len; c++) {
        const Chart *chart = g_ptr_array_index(gallery->charts, c);
        if (chart->kind == CHART_SPREAD && g_hash_table_contains(main_charts, chart)) {
            append_card(chart_bars(chart, gallery->palette), "", out);
        }
    }
}

static void append_best_cases(const Results *results, const Gallery *gallery, GString *out) {
    g_autoptr(GPtrArray) cases = best_cases_list(results);
    for (guint c = 0; c < MIN(cases->len, MOST_CARDS); c++) {
        const CaseResult *best = g_ptr_array_index(cases, c);
        const InputSet *set = input_set_of(gallery->input_sets, best);
        BarChart *chart = set != NULL ? input_bars(set, gallery->palette)
                                      : speedup_bars(&best, 1, gallery->palette);
        chart->captions.question =
            bar_chart_text(chart, "Which is the fastest at %s?", best->problem);
        append_card(chart, "", out);
    }
}

/* Frees the findings. */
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
    g_autoptr(GHashTable) main_charts = g_hash_table_new(NULL, NULL);
    charts_choose_main(results, gallery, main_charts);
    append_main_curves(gallery, main_charts, out);
    if (questions == 0) {
        append_best_cases(results, gallery, out);
    }
    append_main_spreads(gallery, main_charts, out);
    g_string_append(out, "</div>\n<div class=cards>\n");
    append_cards(gallery, CHART_LADDER, "", out);
    append_findings(findings_caveats(results), "caveats", out);
    g_string_append(out, "</div>\n");
}
