/* The report's section on workloads: the filters, and for each series its curves and its tables. */
#include "bench/report/charts/case_bars.h"
#include "bench/report/pages/chart_html.h"
#include "bench/report/pages/links.h"
#include "bench/report/pages/page.h"
#include "bench/report/pages/report_parts.h"
#include "bench/report/text/consensus_text.h"
#include "bench/report/text/findings.h"
#include "bench/report/text/labels.h"
#include "bench/report/text/series_text.h"
#include "bench/report/text/tables.h"
#include "bench/report/text/verdict_text.h"

/* If there are more workloads than this, only the first starts open. A closed one costs a browser
 * little time. */
enum { MOST_OPEN = 3 };

static void append_case(const CaseResult *case_result, Palette *palette, GString *out) {
    g_autofree char *id = link_to_case(case_result);
    g_autofree char *size = case_describe_size(case_result);
    g_autoptr(BarChart) chart = time_bars(case_result, palette);
    page_append(out, "<h3 id=\"%s\">%s: %s</h3>\n<div class=table>", id, case_result->workload,
                size);
    chart_html_append_bars(chart, out);
    g_string_append(out, "</div>");
    tables_append_details(case_result, STYLE_HTML, out);
}

static void append_builds(const Consensus *consensus, Palette *palette, GString *out) {
    for (guint i = 0; i < consensus->cases->len; i++) {
        append_case(consensus_case(consensus, i), palette, out);
    }
    if (consensus->setups->len > 1) {
        consensus_append_table(consensus, STYLE_HTML, out);
    }
}

static void append_curves(const Series *series, bool is_per_unit, Palette *palette, GString *out) {
    g_autoptr(CurveChart) chart =
        curve_chart_new(series, (CurveView){.is_per_unit = is_per_unit}, palette);
    chart_html_append_curves(chart, out);
}

static bool any_build_has_fault(const Consensus *consensus) {
    for (guint c = 0; c < consensus->cases->len; c++) {
        for (guint i = 0; i < consensus_case(consensus, c)->contestants->len; i++) {
            if (status_is_faulty(case_contestant(consensus_case(consensus, c), i)->status)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_fault(const Series *series) {
    bool found = false;
    for (guint c = 0; c < series->cases->len; c++) {
        found |= any_build_has_fault(series_case(series, c)->consensus);
    }
    return found;
}

static void append_summary(const Series *series, GString *out) {
    const CaseResult *telling = series_telling_case(series);
    g_autofree char *input =
        series->winner_changes ? series_describe_input(series) : case_describe_input(telling);
    g_autofree char *work = case_describe_work(telling);
    g_autofree char *lead =
        series->winner_changes ? series_in_short(series) : lead_in_short(telling);
    page_append(out, "<summary><b>%s</b> <span>%s, %s</span> <span>%s", series->name, input, work,
                lead);
    if (has_fault(series)) {
        g_string_append(out, " <strong>(one failed)</strong>");
    }
    g_string_append(out, "</span></summary>\n");
}

static void append_series(const Series *series, bool open, Palette *palette, GString *out) {
    const CaseResult *first = series_case(series, 0);
    page_append(out,
                "<details class=workload data-problem=\"%s\" data-timer=\"%s\" data-question=\"%s\""
                "%s>\n",
                first->problem, timer_names[first->timer], first->question, open ? " open" : "");
    append_summary(series, out);
    if (series->cases->len > 1) {
        g_autoptr(GString) finding = g_string_new(NULL);
        series_append_finding(series, finding);
        text_paragraph(finding->str, STYLE_HTML, out);
    }
    if (series->curves->len > 0) {
        append_curves(series, false, palette, out);
    }
    if (series->curves->len > 0 && dimension_is_size(series->along)) {
        append_curves(series, true, palette, out);
    }
    for (guint c = 0; c < series->cases->len; c++) {
        append_builds(series_case(series, c)->consensus, palette, out);
    }
    g_string_append(out, "</details>\n");
}

static void append_option(const char *name, GString *out) {
    page_append(out, "<option value=\"%s\">%s</option>", name, name);
}

static void open_choice(const char *name, GString *out) {
    page_append(out, "<label>%s <select name=%s><option value=\"\">all</option>", name, name);
}

static void close_choice(GString *out) {
    g_string_append(out, "</select></label>\n");
}

static void append_choice(const char *name, const GPtrArray *options, GString *out) {
    open_choice(name, out);
    for (guint i = 0; i < options->len; i++) {
        append_option(g_ptr_array_index(options, i), out);
    }
    close_choice(out);
}

/* Two problems may each have a variant of one name, so each has a group. */
static void append_variants_of(const Results *results, const char *problem, GString *out) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    page_append(out, "<optgroup label=\"%s\">", problem);
    for (guint c = 0; c < results->cases->len; c++) {
        const CaseResult *case_result = results_case(results, c);
        if (case_result->problem != problem) {
            continue;
        }
        for (guint i = 0; i < case_result->contestants->len; i++) {
            const ContestantResult *one = case_contestant(case_result, i);
            if (!contestant_is_yardstick(one) && g_hash_table_add(seen, (gpointer)one->name)) {
                append_option(one->name, out);
            }
        }
    }
    g_string_append(out, "</optgroup>");
}

static void add_once(GPtrArray *names, const char *name) {
    if (!g_ptr_array_find(names, name, NULL)) {
        g_ptr_array_add(names, (gpointer)name);
    }
}

/* plots/filter.js makes the filters work, and they stay hidden unless it runs. */
static void append_filters(const Results *results, GString *out) {
    g_autoptr(GPtrArray) problems = g_ptr_array_new();
    g_autoptr(GPtrArray) timers = g_ptr_array_new();
    for (guint c = 0; c < results->cases->len; c++) {
        add_once(problems, results_case(results, c)->problem);
        add_once(timers, timer_names[results_case(results, c)->timer]);
    }
    g_string_append(out, "<form id=\"filters\" hidden>\n<label>search <input type=search "
                         "name=workload placeholder=\"any words\"></label>\n");
    append_choice("problem", problems, out);
    append_choice("timer", timers, out);
    open_choice("variant", out);
    for (guint p = 0; p < problems->len; p++) {
        append_variants_of(results, g_ptr_array_index(problems, p), out);
    }
    close_choice(out);
    g_string_append(out, "<output></output>\n</form>\n");
}

void report_append_workloads(const Results *results, const Gallery *gallery, GString *out) {
    g_string_append(
        out,
        "<h2 id=\"tables\">Workloads</h2>\n"
        "<p>A workload is one kind of input, at one or more sizes or settings. Its variants take "
        "turns in rounds. A bar is the time of one solve, so shorter is faster; open it to see "
        "all of its rounds. "
        "The kernel timer runs from parsed input to answer. The process timer adds start-up and "
        "reading, and its floor is an empty program.</p>\n");
    append_filters(results, out);
    for (guint s = 0; s < gallery->series->len; s++) {
        append_series(g_ptr_array_index(gallery->series, s),
                      s == 0 || gallery->series->len <= MOST_OPEN, gallery->palette, out);
    }
}
