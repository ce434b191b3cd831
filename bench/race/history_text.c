#include "bench/race/history_text.h"

#include "bench/analyze/ladder.h"
#include "bench/analyze/speedup.h"
#include "bench/present/charts.h"
#include "bench/present/tables.h"
#include "bench/support/files.h"
#include "bench/support/format.h"

static int hash_length(const ContestantResult *rung) {
    return (int)strcspn(rung->name, " ");
}

/* A commit is named only if no commit between it and the one before was skipped. */
static void append_change(const History *history, const ContestantResult *rung, GString *text) {
    const ContestantResult *before = rung->before;
    g_string_append(text, text->len == 0 ? "The speed changed at " : ", ");
    if (history_count_skipped(history, before->name, rung->name) > 0) {
        g_string_append_printf(text, "a commit of %.*s..", hash_length(before), before->name);
    }
    g_string_append_printf(text, "%.*s (%s, %s×)", hash_length(rung), rung->name,
                           verdict_name(rung->step.verdict),
                           format_ratio(rung->step.ratio.middle).text);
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
}

static bool draw_ladders(const Results *results, const char *wanted, GError **error) {
    g_auto(Gallery) gallery = gallery_new(results);
    for (guint i = 0; i < gallery.charts->len; i++) {
        const Chart *chart = g_ptr_array_index(gallery.charts, i);
        if (chart->kind != CHART_LADDER) {
            continue;
        }
        g_autoptr(GString) picture =
            chart_draw(chart, gallery.palette, PICTURE_USUAL_SIZE,
                       g_str_has_suffix(wanted, ".png") ? "png" : "svg", error);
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
        for (guint i = 0; i < results->cases->len; i++) {
            append_history(history, results_case(results, i), output_style(format), out);
        }
        fputs(out->str, stdout);
    }
    return draw_ladders(results, chart_name != NULL ? chart_name : "history.svg", error);
}
