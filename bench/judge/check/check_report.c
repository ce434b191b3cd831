#include "bench/judge/check/check_report.h"

#include <math.h>

#include "bench/core/base/csv_writer.h"
#include "bench/core/base/format.h"
#include "bench/core/base/pool.h"

/* The subjects of one command, and what was found of each. */
typedef struct {
    const Judging *judging;
    char *const *names;
    guint count;
    bool are_variants;
    Judgement *judgements;
    GPtrArray *saved_in; /* for each: a path, or NULL */
} Roster;

static bool check_one(void *context, guint index, GError **error) {
    const Roster *roster = context;
    return judging_check(roster->judging, roster->names[index], &roster->judgements[index], error);
}

/* All the variants in a dispute have the same report and the same input. */
static bool repeats_dispute(const Roster *roster, guint index) {
    const Judgement *own = &roster->judgements[index];
    for (const Judgement *earlier = roster->judgements; earlier < own; earlier++) {
        if (own->outcome.kind == OUTCOME_DISPUTED && strcmp(earlier->cause, own->cause) == 0) {
            return true;
        }
    }
    return false;
}

/* Only the first failing input may replace the file that -o names. The others get new names. */
static bool save_inputs(const Roster *roster, FailingFile file, GError **error) {
    const Task *task = roster->judging->task;
    for (guint i = 0; i < roster->count; i++) {
        const Judgement *judgement = &roster->judgements[i];
        if (judgement->failing == NULL || repeats_dispute(roster, i)) {
            continue;
        }
        const bool is_variants_own =
            roster->are_variants && judgement->outcome.kind != OUTCOME_DISPUTED;
        roster->saved_in->pdata[i] = failing_file_save(
            task, is_variants_own ? roster->names[i] : task->name, judgement->failing, file, error);
        if (roster->saved_in->pdata[i] == NULL) {
            return false;
        }
        file.may_replace = false;
    }
    return true;
}

static void append_csv(const Roster *roster, GString *out) {
    g_string_append(out, "program,verdict,expected,cause,slowest_ns,peak_bytes,failing_input\n");
    for (guint i = 0; i < roster->count; i++) {
        const Judgement *judgement = &roster->judgements[i];
        const char *saved_in = g_ptr_array_index(roster->saved_in, i);
        const bool passed = judgement_passed(judgement);
        csv_add_text(out, roster->names[i]);
        csv_add_term(out, outcome_name(judgement->outcome.kind));
        csv_add_term(out, outcome_name(OUTCOME_OK));
        csv_add_text(out, judgement->cause);
        csv_add_number(out, passed ? (double)judgement->slowest_ns : NAN);
        csv_add_number(out, passed ? (double)judgement->peak_bytes : NAN);
        csv_add_text(out, saved_in != NULL ? saved_in : "");
        csv_end_row(out);
    }
}

static void append_table(const Roster *roster, TextStyle style, GString *out) {
    TextTable table = text_table_with_header(
        "llrr", (const char *const[]){"variant", "verdict", "slowest", "memory"});
    guint passed = 0;
    for (guint i = 0; i < roster->count; i++) {
        const Judgement *judgement = &roster->judgements[i];
        const bool has_figures = judgement_passed(judgement);
        text_table_add(&table, "%s", roster->names[i]);
        text_table_add(&table, "%s", outcome_name(judgement->outcome.kind));
        text_table_add(&table, "%s",
                       has_figures ? format_time((double)judgement->slowest_ns).text : "");
        text_table_add(&table, "%s",
                       has_figures ? format_bytes((double)judgement->peak_bytes).text : "");
        if (has_figures) {
            passed++;
        }
    }
    text_table_finish(&table, style, out);
    const guint inputs = roster->judging->tests->len;
    g_autofree char *summary = g_strdup_printf("%u of %u passed, on %s.", passed, roster->count,
                                               counted(inputs, "input").text);
    text_paragraph(summary, style, out);
}

static void print_report(const Roster *roster, guint index) {
    const Judgement *judgement = &roster->judgements[index];
    if (roster->are_variants && (judgement_passed(judgement) || repeats_dispute(roster, index))) {
        return;
    }
    if (roster->are_variants) {
        putchar('\n');
    }
    if (roster->are_variants && judgement->outcome.kind != OUTCOME_DISPUTED) {
        printf("%s: ", roster->names[index]);
    }
    fputs(judgement->report, stdout);
    if (roster->saved_in->pdata[index] != NULL) {
        failing_file_print(roster->judging, judgement->failing, judgement->subject->rules,
                           roster->saved_in->pdata[index]);
    }
}

/* The verdicts are printed even if an input cannot be saved. */
static bool report_roster(const Roster *roster, OutputFormat format, FailingFile file,
                          GError **error) {
    const bool saved = save_inputs(roster, file, error);
    g_autoptr(GString) text = g_string_new(NULL);
    if (format == OUTPUT_CSV) {
        append_csv(roster, text);
    } else if (roster->are_variants) {
        append_table(roster, output_style(format), text);
    }
    fputs(text->str, stdout);
    for (guint i = 0; format != OUTPUT_CSV && i < roster->count; i++) {
        print_report(roster, i);
    }
    return saved;
}

bool check_report_subjects(const Judging *judging, const char *given, OutputFormat format,
                           FailingFile file, ExitStatus *status, GError **error) {
    char *one[] = {(char *)given, NULL};
    GStrv names = given != NULL ? one : judging->task->variants;
    const guint count = g_strv_length(names);
    g_autoptr(GPtrArray) saved_in = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(saved_in, (gint)count);
    Roster roster = {judging, names, count, given == NULL, g_new0(Judgement, count), saved_in};
    /* The threads go to the subjects if there are several, and else to the one subject's tests. */
    const bool checked = count == 1
                             ? check_one(&roster, 0, error)
                             : pool_run(count, check_one, &roster, "checking the variants", error);
    const bool reported = checked && report_roster(&roster, format, file, error);
    for (guint i = 0; i < count; i++) {
        if (!judgement_passed(&roster.judgements[i])) {
            *status = EXIT_WRONG;
        }
        judgement_clear(&roster.judgements[i]);
    }
    g_free(roster.judgements);
    return reported;
}
