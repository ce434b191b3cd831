#include "bench/tools/explain/explanation_text.h"

#include <math.h>

#include "bench/core/base/sorting.h"
#include "bench/lab/profile/profile_text.h"
#include "bench/report/text/counts.h"
#include "bench/report/text/csv_table.h"
#include "bench/tools/explain/hotspots_text.h"
#include "variants/registry.h"

enum { NAMED_EXCESSES = 3, NOTABLE_WAITING_PERCENT = 10 };

typedef struct {
    const char *function;
    double extra;
} Excess;

static gint largest_first(gconstpointer a, gconstpointer b) {
    const double first = ((const Excess *)a)->extra;
    const double second = ((const Excess *)b)->extra;
    return smaller_first(second, first);
}

/* Names the functions that make up most of what `heavy` runs beyond `light`. */
static void append_excesses(const Profile *heavy, const Profile *light, GString *text) {
    g_autoptr(GArray) excesses = g_array_new(FALSE, FALSE, sizeof(Excess));
    double all = 0;
    for (guint i = 0; i < heavy->functions->len; i++) {
        const Hotspot *spot = g_ptr_array_index(heavy->functions, i);
        const Excess excess = {spot->function,
                               (double)spot->cost - (double)profile_cost_at(light, spot)};
        all += fmax(excess.extra, 0);
        g_array_append_val(excesses, excess);
    }
    g_array_sort(excesses, largest_first);
    guint named = 0;
    for (double covered = 0; named < MIN(excesses->len, NAMED_EXCESSES) && covered < 0.75 * all;
         named++) {
        covered += g_array_index(excesses, Excess, named).extra;
    }
    for (guint i = 0; i < named; i++) {
        g_autofree char *function =
            format_shortened(g_array_index(excesses, Excess, i).function, NAME_LETTERS);
        g_string_append_printf(text, "%s%s", format_list_separator(i, named), function);
    }
}

static void append_heavier(const Explanation *explanation, const char *const *names,
                           GString *text) {
    const Profile *first = explanation->counts[0].profile;
    const Profile *second = explanation->counts[1].profile;
    if (first->cost == second->cost) {
        return;
    }
    const bool is_first = first->cost > second->cost;
    const Profile *heavy = is_first ? first : second;
    const Profile *light = is_first ? second : first;
    const char *name = is_first ? names[0] : names[1];
    const double ratio = (double)heavy->cost / (double)light->cost;
    if (ratio < 1.5) {
        g_string_append_printf(text, "%s runs %s%% more instructions, chiefly in ", name,
                               format_number(100 * (ratio - 1)).text);
    } else {
        g_string_append_printf(text, "%s runs %s× the instructions, chiefly in ", name,
                               format_number(ratio).text);
    }
    append_excesses(heavy, light, text);
    g_string_append(text, ". ");
}

/* Mentions the time that a subject waited, since a program that sleeps may have the same counts as
 * one that does not. */
static void append_waiting(const Explanation *explanation, const char *const *names,
                           GString *text) {
    for (guint i = 0; i < G_N_ELEMENTS(explanation->times); i++) {
        const double percent = explanation->times[i].waiting_percent;
        if (percent >= NOTABLE_WAITING_PERCENT) {
            g_string_append_printf(text, "%s waits for %.0f%% of its time, which no count shows. ",
                                   names[i], percent);
        }
    }
}

static char *make_note(const Explanation *explanation, guint index, const char *missing,
                       const char *cause) {
    g_autofree char *note =
        g_strdup_printf("%s has no %s: %s.", explanation->subjects[index]->name, missing, cause);
    return format_printable(note, false);
}

/* `fastest` names no variant, and may stand for a vector one. */
static bool is_counted_narrower(const Subject *subject) {
    if (subject->kind != SUBJECT_VARIANT ||
        counts_isa(subject->built->isa) == subject->built->isa) {
        return false;
    }
    const Variant *variant = variant_named(subject->problem, subject->built->variant, NULL);
    return variant == NULL || variant->vectorized;
}

static void append_remarks(const Explanation *explanation, TextStyle style, GString *out) {
    bool program = false;
    bool unprobed = false;
    bool narrowed = false;
    for (guint i = 0; i < explanation->count; i++) {
        const Subject *subject = explanation->subjects[i];
        if (explanation->counts[i].profile == NULL) {
            g_autofree char *note =
                make_note(explanation, i, "counts", explanation->counts[i].note);
            text_paragraph(note, style, out);
            continue;
        }
        program |= subject->kind == SUBJECT_PROGRAM;
        unprobed |= isnan(explanation->counts[i].sample.figures[FIGURE_ALLOCATIONS]);
        narrowed |= is_counted_narrower(subject);
    }
    if (narrowed) {
        text_remark(style, out, "valgrind has no AVX-512, so it counts the AVX2 code.");
    }
    if (program) {
        text_remark(style, out, "A program's counts include starting and reading its input.");
    }
    if (unprobed) {
        text_remark(style, out,
                    "The counts of the heap are missing: they need the C library's malloc. A "
                    "program must also be linked dynamically, and end by exit.");
    }
}

static void add_summary(CsvTable *table, const char *column, const Profile *profile) {
    g_autofree char *summary = profile != NULL ? profile_summarize(profile) : g_strdup("");
    csv_table_add_text(table, column, summary);
}

/* Scripts count columns, so the order of these is fixed. */
static void append_csv(const Explanation *explanation, GString *out) {
    CsvTable table = csv_table_new();
    for (guint i = 0; i < explanation->count; i++) {
        const Counts *counts = &explanation->counts[i];
        const Times *times = &explanation->times[i];
        const char *note = counts->note != NULL ? counts->note : times->note;
        Sample whole = counts->sample;
        for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
            whole.figures[figure] = round(whole.figures[figure]);
        }
        csv_table_add_text(&table, "variant", explanation->subjects[i]->name);
        csv_table_add_figures(&table, &whole, FIGURE_INSTRUCTIONS, FIGURE_PEAK_STACK_BYTES);
        csv_table_add_text(&table, "input", explanation->input != NULL ? explanation->input : "");
        csv_table_add_number(&table, "steps", explanation->steps);
        add_summary(&table, "hottest", counts->profile);
        csv_table_add_figure(&table, &whole, FIGURE_PAGE_FAULTS);
        csv_table_add_number(&table, "wall_ns", round(times->solve_ns));
        csv_table_add_number(&table, "samples",
                             times->profile != NULL ? (double)times->samples : NAN);
        add_summary(&table, "hottest_by_time", times->profile);
        csv_table_add_text(&table, "note", note != NULL ? note : "");
        csv_table_add_other_counts(&table, &whole);
        csv_table_end_row(&table);
    }
    csv_table_finish(&table, out);
}

static void append_subject(const Explanation *explanation, guint index, const char *name,
                           TextStyle style, GString *out) {
    const Times *times = &explanation->times[index];
    g_autofree char *heading =
        g_strdup_printf("Where %s spends its %s", name, format_time(times->solve_ns).text);
    text_heading(heading, style, out);
    hotspots_append(times->profile, explanation->counts[index].profile, style, out);
    if (times->profile == NULL) {
        g_autofree char *note = make_note(explanation, index, "samples", times->note);
        text_paragraph(note, style, out);
        return;
    }
    hotspots_append_callers(times, style, out);
    /* This is two standard errors of a share of one half, which is the share with the largest
     * error. */
    const double points = 100 / sqrt((double)times->samples);
    text_remark(style, out, "From %s, so a share of time may be off by %.1f points.",
                counted(times->samples, "sample").text, points);
    if (times->loop != NULL) {
        g_autofree char *function = format_shortened(times->loop->function, NAME_LETTERS);
        g_autofree char *title =
            g_strdup_printf("The hottest %s of %s, in %s",
                            times->loop->repeats ? "loop" : "instructions", name, function);
        text_heading(title, style, out);
        hotspots_append_loop(times, style, out);
    } else if (explanation->with_loops) {
        text_remark(style, out, "Its instructions cannot be shown, since it has no symbols.");
    }
}

static void append_text(const Explanation *explanation, TextStyle style, GString *out) {
    g_autofree char *first = format_printable(explanation->subjects[0]->name, false);
    g_autofree char *second =
        format_printable(explanation->subjects[explanation->count - 1]->name, false);
    g_autofree char *input =
        format_printable(explanation->input != NULL ? explanation->input : "Counts", false);
    const char *const names[] = {first, second};
    const Sample samples[] = {explanation->counts[0].sample, explanation->counts[1].sample};
    g_autoptr(GString) title = g_string_new(NULL);
    if (explanation->task->given != NULL) {
        g_string_printf(title, "%s, ", explanation->task->name);
    }
    g_string_append(title, input);
    if (explanation->phase.kind != PHASE_TOTAL) {
        g_string_append_printf(title, ", phase %s", explanation->phase.name);
    }
    for (guint i = 0; i < MIN(explanation->count, G_N_ELEMENTS(names)); i++) {
        append_subject(explanation, i, names[i], style, out);
    }
    text_heading(title->str, style, out);
    counts_append_table(names, samples, explanation->count, style, out);
    if (explanation->steps < explanation->all_steps) {
        text_remark(
            style, out,
            "This code is slow under valgrind, so it gets a smaller input: the first %u of %s %ss.",
            (uint32_t)explanation->steps, format_count((uint64_t)explanation->all_steps).text,
            explanation->task->steps.name);
    }
    append_remarks(explanation, style, out);
    if (explanation->counts[0].profile != NULL && explanation->counts[1].profile != NULL) {
        g_autoptr(GString) conclusion = g_string_new(NULL);
        append_waiting(explanation, names, conclusion);
        append_heavier(explanation, names, conclusion);
        counts_append_difference(names, samples, conclusion);
        text_paragraph(conclusion->str, style, out);
    }
}

void explanation_print(const Explanation *explanation, OutputFormat format) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (format == OUTPUT_CSV) {
        append_csv(explanation, out);
    } else {
        append_text(explanation, output_style(format), out);
    }
    fputs(out->str, stdout);
    if (format == OUTPUT_CSV && explanation->steps < explanation->all_steps) {
        say("this code is slow under valgrind, so it got a smaller input: see the column steps");
    }
}
