#include "bench/judge/grade/class_text.h"

#include <math.h>

#include "bench/core/base/csv_writer.h"
#include "bench/core/base/format.h"

enum { SHOWN_CAUSE = 90 };

static const char *const sharing_marks[] = {
    [SHARING_NONE] = "", [SHARING_TIE] = " (tie)", [SHARING_UNCLEAR] = " (close)"};

const char *entry_verdict(const ClassEntry *entry) {
    return entry->judgement.subject != NULL ? outcome_name(entry->judgement.outcome.kind)
                                            : "not checked";
}

static char *cause_of(const ClassEntry *entry) {
    if (entry->judgement.subject == NULL) {
        return g_strdup(entry->trouble != NULL ? entry->trouble : "interrupted");
    }
    return format_printable(entry->judgement.cause, false);
}

static void append_csv(const Class *class, GString *out) {
    g_string_append(out, "rank,program,verdict,cause,median_ns,peak_bytes,language\n");
    for (guint i = 0; i < class->entries->len; i++) {
        const ClassEntry *entry = class_entry(class, i);
        g_autofree char *cause = cause_of(entry);
        const bool ranked = entry->rank.number > 0;
        const bool has_memory = entry_passed(entry) && entry->judgement.peak_bytes > 0;
        csv_add_number(out, ranked ? (double)entry->rank.number : NAN);
        csv_add_text(out, entry->path);
        csv_add_term(out, entry_verdict(entry));
        csv_add_text(out, cause);
        csv_add_number(out, ranked ? floor(entry->median_ns) : NAN);
        csv_add_number(out, has_memory ? (double)entry->judgement.peak_bytes : NAN);
        const Subject *subject = entry->judgement.subject;
        csv_add_term(out,
                     subject != NULL && subject->language != NULL ? subject->language->name : "");
        csv_end_row(out);
    }
}

void class_append_table(const Class *class, TextStyle style, GString *out) {
    TextTable table = text_table_with_header(
        "rllrrl", (const char *const[]){"rank", "program", "verdict", "time", "memory", "cause"});
    g_autofree RowLink *links = g_new(RowLink, class->entries->len);
    table.links = links;
    guint passed = 0;
    for (guint i = 0; i < class->entries->len; i++) {
        const ClassEntry *entry = class_entry(class, i);
        links[i].has_failed = !entry_passed(entry);
        g_snprintf(links[i].id, sizeof links[i].id, ENTRY_ID, i + 1);
        g_autofree char *name = format_printable(entry->path, false);
        g_autofree char *cause = cause_of(entry);
        g_autofree char *shown =
            format_shortened(cause, style == STYLE_HTML ? SIZE_MAX : SHOWN_CAUSE);
        const bool ranked = entry->rank.number > 0;
        if (ranked) {
            text_table_add(&table, "%u%s", entry->rank.number, sharing_marks[entry->rank.sharing]);
        } else {
            text_table_add(&table, "%s", "");
        }
        text_table_add(&table, "%s", name);
        text_table_add(&table, "%s", entry_verdict(entry));
        text_table_add(&table, "%s", ranked ? format_time(entry->time_ns).text : "");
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
                                                 class->judging.task->steps.name)
                               : g_strdup("");
    g_autofree char *summary =
        g_strdup_printf("%u of %u passed, and only those are ranked. The time is the median over "
                        "paired rounds on hard inputs%s, or the mean of a program with rare slow "
                        "runs. Programs share a rank if they tie, which means within %d%%, or if "
                        "they are too close for these rounds to tell.",
                        passed, class->entries->len, cut, TIE_PERCENT);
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
        append_csv(class, text);
    } else {
        class_append_table(class, output_style(format), text);
    }
    fputs(text->str, stdout);
}
