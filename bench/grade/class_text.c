#include "bench/grade/class_text.h"

#include <math.h>

#include "bench/analyze/ranks.h"
#include "bench/present/page.h"
#include "bench/support/csv_writer.h"
#include "bench/support/files.h"
#include "bench/support/format.h"

enum { SHOWN_CAUSE = 90, LARGEST_DOWNLOAD = 4 << 20 };

static const char *verdict_of(const Entry *entry) {
    return entry->judgement.subject != NULL ? outcome_name(entry->judgement.outcome.kind)
                                            : "not checked";
}

static char *cause_of(const Entry *entry) {
    if (entry->judgement.subject == NULL) {
        return g_strdup(entry->trouble != NULL ? entry->trouble : "interrupted");
    }
    return format_printable(entry->judgement.cause, false);
}

static void append_csv(const GArray *entries, GString *out) {
    g_string_append(out, "rank,program,verdict,cause,median_ns,peak_bytes,language\n");
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        g_autofree char *cause = cause_of(entry);
        const bool ranked = entry->rank > 0;
        const bool has_memory = entry_passed(entry) && entry->judgement.peak_bytes > 0;
        csv_add_number(out, ranked ? (double)entry->rank : NAN);
        csv_add_text(out, entry->path);
        csv_add_term(out, verdict_of(entry));
        csv_add_text(out, cause);
        csv_add_number(out, ranked ? floor(entry->median_ns) : NAN);
        csv_add_number(out, has_memory ? (double)entry->judgement.peak_bytes : NAN);
        csv_add_term(
            out, entry->judgement.subject != NULL ? entry->judgement.subject->language->name : "");
        csv_end_row(out);
    }
}

static void append_table(const Class *class, TextStyle style, GString *out) {
    const GArray *entries = class->entries;
    TextTable table = text_table_with_header(
        "rllrrl", (const char *const[]){"rank", "program", "verdict", "time", "memory", "cause"});
    guint passed = 0;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        g_autofree char *name = format_printable(entry->path, false);
        g_autofree char *cause = cause_of(entry);
        g_autofree char *shown =
            format_shortened(cause, style == STYLE_HTML ? SIZE_MAX : SHOWN_CAUSE);
        if (entry->rank > 0) {
            text_table_add(&table, "%u%s", entry->rank, entry->tied ? " (tie)" : "");
        } else {
            text_table_add(&table, "%s", "");
        }
        text_table_add(&table, "%s", name);
        text_table_add(&table, "%s", verdict_of(entry));
        text_table_add(&table, "%s", entry->rank > 0 ? format_time(entry->median_ns).text : "");
        text_table_add(&table, "%s",
                       entry_passed(entry) ? format_bytes((double)entry->judgement.peak_bytes).text
                                           : "");
        text_table_add(&table, "%s", shown);
        if (entry_passed(entry)) {
            passed++;
        }
    }
    text_table_finish(&table, style, out);
    g_autofree char *cut = class->percent < 100
                               ? g_strdup_printf(", cut to %u%% of their %ss", class->percent,
                                                 class->judging.task->problem->step_name)
                               : g_strdup("");
    g_autofree char *summary =
        g_strdup_printf("%u of %u passed, and only those are ranked. The time is the median over "
                        "paired rounds on hard inputs%s. No two programs tie that are shown "
                        "to differ by over %d%%.",
                        passed, entries->len, cut, TIE_PERCENT);
    text_paragraph(passed > 0 ? summary : "None passed, so none is ranked.", style, out);
    if (class->too_few_rounds) {
        text_paragraph(
            "The rounds were too few to show a tie, so the order of close times may be chance.",
            style, out);
    }
}

void class_print(const Class *class, OutputFormat format) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (format == OUTPUT_CSV) {
        append_csv(class->entries, text);
    } else {
        append_table(class, output_style(format), text);
    }
    fputs(text->str, stdout);
}

static void append_details(const Task *task, const Entry *entry, GString *page) {
    GBytes *input = entry->judgement.failing_input;
    g_autofree char *name = format_printable(entry->path, false);
    g_autoptr(GString) report = g_string_new(entry->trouble);
    if (entry->judgement.subject != NULL) {
        g_string_append(report, entry->judgement.report);
    }
    g_autofree char *printable = format_printable(report->str, true);
    page_append(page, "<details%s><summary>%s: <b class=%s>%s</b></summary>\n<pre>%s</pre>\n",
                entry_passed(entry) ? "" : " open", name, entry_passed(entry) ? "passed" : "failed",
                verdict_of(entry), printable);
    if (input != NULL && g_bytes_get_size(input) <= LARGEST_DOWNLOAD) {
        g_autofree char *encoded =
            g_base64_encode(g_bytes_get_data(input, NULL), g_bytes_get_size(input));
        page_append(page,
                    "<p><a download=\"%s-failing.in\" href=\"data:text/plain;base64,%s\">"
                    "Download this failing input</a></p>\n",
                    task->name, encoded);
    }
    g_string_append(page, "</details>\n");
}

static GString *make_page(const Class *class, GError **error) {
    const GArray *entries = class->entries;
    const Opening *opening = &class->judging.opening;
    g_autofree char *title = g_strconcat(GRADE_TITLE ": ", class->judging.task->name, NULL);
    g_autoptr(GString) page = g_string_new(NULL);
    page_append(page, "<h1>%s</h1>\n<p class=remark>%s.%s %s</p>\n", title,
                class->judging.task->title,
                opening->rules == RULES_CODETREE ? " Judged by CodeTree's rules." : "",
                sandbox_is_on() ? "Each program ran alone, in a sandbox."
                                : "The programs ran with limits, but in no sandbox.");
    append_table(class, STYLE_HTML, page);
    g_string_append(page, "<h2>Each program</h2>\n");
    for (guint i = 0; i < entries->len; i++) {
        append_details(class->judging.task, &g_array_index(entries, Entry, i), page);
    }
    return page_make(title, (const char *const[]){"grade.css", "sort.js", NULL}, page, error);
}

bool class_write_page(const Class *class, const char *wanted, bool may_replace, GError **error) {
    g_autoptr(GString) page = make_page(class, error);
    g_autofree char *path = NULL;
    if (page != NULL && !may_replace) {
        path = file_write_new(wanted, page, error);
    } else if (page != NULL && file_write(wanted, page, true, error)) {
        path = g_strdup(wanted);
    }
    if (path != NULL) {
        say("each program's report and smallest failing input are in %s", path);
    }
    return path != NULL;
}
