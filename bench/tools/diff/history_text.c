#include "bench/tools/diff/history_text.h"

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/lab/analyze/ladder.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/charts/charts.h"
#include "bench/report/text/findings.h"
#include "bench/report/text/tables.h"
#include "bench/report/text/verdict_text.h"

/* A commit's title starts with its short hash. */
static void append_hash(const char *title, GString *text) {
    g_string_append_len(text, title, (gssize)strcspn(title, " "));
}

/* Says where between two raced commits something changed. It names a single commit only if none
 * between the two was skipped. */
static void append_place(const History *history, const ContestantResult *before,
                         const ContestantResult *rung, GString *text) {
    if (history_count_skipped(history, before->name, rung->name) > 0) {
        g_string_append(text, "a commit of ");
        append_hash(before->name, text);
        g_string_append(text, "..");
    }
    append_hash(rung->name, text);
}

static void append_change(const History *history, const ContestantResult *rung, GString *text) {
    g_string_append(text, text->len == 0 ? "The speed changed at " : ", ");
    append_place(history, rung->before, rung, text);
    g_string_append_printf(text, " (%s, %s×%s)", verdict_name(rung->step.verdict),
                           format_ratio(rung->step.ratio.middle).text,
                           history_output_changed(rung) ? ", with another output" : "");
}

static void append_output_changes(const History *history, const GPtrArray *rungs, TextStyle style,
                                  GString *out) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < rungs->len; i++) {
        const ContestantResult *rung = g_ptr_array_index(rungs, i);
        if (history_output_changed(rung)) {
            g_string_append(text, text->len == 0 ? "The output changed at " : ", ");
            append_place(history, rung->before, rung, text);
        }
    }
    if (text->len > 0) {
        g_string_append(text, ". Nothing says which output is right, and a step across such a "
                              "change may compare different work.");
        text_paragraph(text->str, style, out);
    }
}

/* Neighbours with the same cause are named together, by the first and the last of them. */
static void append_not_raced(const History *history, const CaseResult *case_result, TextStyle style,
                             GString *out) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint first = 0, end = 0; first < history_length(history); first = end) {
        const char *cause = history_why_not_raced(history, first, case_result);
        end = first + 1;
        while (end < history_length(history) &&
               g_strcmp0(history_why_not_raced(history, end, case_result), cause) == 0) {
            end++;
        }
        if (cause == NULL) {
            continue;
        }
        g_string_append(text, text->len == 0 ? "Not raced: " : ", ");
        if (end - first > 1) {
            g_string_append_printf(text, "the %u commits from ", end - first);
            append_hash(history_title(history, first), text);
            g_string_append(text, " to ");
        }
        append_hash(history_title(history, end - 1), text);
        g_string_append_printf(text, " (%s)", cause);
    }
    if (text->len > 0) {
        text_paragraph(g_string_append_c(text, '.')->str, style, out);
    }
}

static void append_history(const History *history, const CaseResult *case_result, TextStyle style,
                           GString *out) {
    g_autoptr(GPtrArray) rungs = case_ladder(case_result);
    g_autoptr(GString) changes = g_string_new(NULL);
    guint undecided = 0;
    text_heading(case_result->workload, style, out);
    tables_append_ladder(case_result, "commit", style, out);
    for (guint i = 0; i < rungs->len; i++) {
        const ContestantResult *rung = g_ptr_array_index(rungs, i);
        if (rung->step.verdict == VERDICT_INCONCLUSIVE) {
            undecided++;
        } else if (verdict_differs(rung->step.verdict)) {
            append_change(history, rung, changes);
        }
    }
    g_string_append(changes,
                    changes->len > 0 ? "." : "No commit is shown to have changed the speed.");
    if (undecided > 0) {
        g_string_append_printf(changes, " The time ran out before %u could be decided.", undecided);
    }
    const guint skipped = history_count_skipped(history, NULL, NULL);
    if (skipped > 0) {
        g_string_append_printf(changes,
                               " Of %u commits, %u were built. A change that is undone before the "
                               "next of those does not show.",
                               history_length(history), history_length(history) - skipped);
    }
    text_paragraph(changes->str, style, out);
    append_output_changes(history, rungs, style, out);
    append_not_raced(history, case_result, style, out);
}

/* Among the many benchmarks of a suite, only those get a table and a chart whose speed changed, or
 * that some commit which builds does not run. */
static bool is_worth_showing(const CaseResult *case_result) {
    bool is_worth = !case_is_of_benchmarks(case_result);
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *rung = case_contestant(case_result, i);
        is_worth |= verdict_differs(rung->step.verdict) ||
                    (!rung->timed && outcome_named(rung->outcome) != OUTCOME_NOT_COMPILED);
    }
    return is_worth;
}

static void append_histories(const History *history, const Results *results, TextStyle style,
                             GString *out) {
    const CaseResult *unchanged = NULL;
    guint count = 0;
    for (guint i = 0; i < results->cases->len; i++) {
        if (is_worth_showing(results_case(results, i))) {
            append_history(history, results_case(results, i), style, out);
        } else {
            unchanged = results_case(results, i);
            count++;
        }
    }
    if (unchanged == NULL) {
        return;
    }
    const bool is_all = count == results->cases->len;
    g_autofree char *text =
        g_strdup_printf("No commit is shown to have changed the speed of the %s.",
                        counted(count, is_all ? "benchmark" : "other benchmark").text);
    text_paragraph(text, style, out);
    if (is_all) {
        append_not_raced(history, unchanged, style, out);
    }
}

static bool draw_histories(const Results *results, const char *wanted, GError **error) {
    g_auto(Gallery) gallery = gallery_new(results);
    for (guint i = 0; i < gallery.charts->len; i++) {
        const Chart *chart = g_ptr_array_index(gallery.charts, i);
        if (chart->kind != CHART_HISTORY || !is_worth_showing(g_ptr_array_index(chart->cases, 0))) {
            continue;
        }
        PictureStyle style = PICTURE_USUAL_STYLE;
        style.format = g_str_has_suffix(wanted, ".png") ? "png" : "svg";
        g_autoptr(GString) picture = chart_draw(&gallery, chart, style, error);
        g_autofree char *path = picture != NULL ? file_write_new(wanted, picture, error) : NULL;
        if (path == NULL) {
            return false;
        }
        say("the chart is in %s", path);
    }
    return true;
}

bool history_print(const History *history, const Results *results, OutputFormat format,
                   const char *chart_name, GError **error) {
    if (format == OUTPUT_CSV) {
        output_tables(results, OUTPUT_CSV);
    } else {
        g_autoptr(GString) out = g_string_new(NULL);
        append_histories(history, results, output_style(format), out);
        findings_print(findings_caveats(results), output_style(format), out);
        fputs(out->str, stdout);
    }
    return draw_histories(results, chart_name != NULL ? chart_name : "history.svg", error);
}
