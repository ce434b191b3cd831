#include "bench/explain/explanation_text.h"

#include <math.h>

#include "bench/present/counts.h"
#include "bench/support/csv_writer.h"
#include "variants/registry.h"

enum { SHOWN_SPOTS = 5, NAME_LETTERS = 40, SOURCE_LETTERS = 64 };

static void append_spots(const Profile *profile, bool lines, TextStyle style, GString *out) {
    const GPtrArray *spots = lines ? profile->lines : profile->functions;
    TextTable table =
        text_table_with_header("rll", lines ? (const char *const[]){"share", "line", "source"}
                                            : (const char *const[]){"share", "function", "file"});
    for (guint i = 0; i < MIN(spots->len, SHOWN_SPOTS); i++) {
        const Hotspot *spot = g_ptr_array_index(spots, i);
        g_autofree char *base = g_path_get_basename(spot->file);
        g_autofree char *file = format_printable(base, false);
        g_autofree char *function = format_shortened(spot->function, NAME_LETTERS);
        text_table_add(&table, "%.1f%%",
                       100 * (double)spot->instructions /
                           profile->totals.figures[FIGURE_INSTRUCTIONS]);
        if (lines) {
            g_autofree char *text = hotspot_source(spot, SOURCE_LETTERS);
            text_table_add(&table, "%s:%u", file, spot->line);
            text_table_add(&table, *text != '\0' ? "%s" : "(in %s)",
                           *text != '\0' ? text : function);
        } else {
            text_table_add(&table, "%s", function);
            text_table_add(&table, "%s", strcmp(file, "???") != 0 ? file : "");
        }
    }
    g_autoptr(GString) text = g_string_new(lines ? "\n" : NULL);
    text_table_finish(&table, style, text);
    g_string_append(out, spots->len > 0
                             ? text->str
                             : "\n  It has no line tables; build it with -g to see its lines.\n");
}

typedef struct {
    const char *function;
    double extra;
} Excess;

static gint largest_first(gconstpointer a, gconstpointer b) {
    return (((const Excess *)a)->extra < ((const Excess *)b)->extra) -
           (((const Excess *)a)->extra > ((const Excess *)b)->extra);
}

/* Names the functions in which the heavier subject runs more instructions than the other does. */
static void append_excess(const Explanation *explanation, const char *const *names, GString *text) {
    const double totals[] = {explanation->counts[0].sample.figures[FIGURE_INSTRUCTIONS],
                             explanation->counts[1].sample.figures[FIGURE_INSTRUCTIONS]};
    const guint heavier = totals[1] > totals[0] ? 1 : 0;
    const guint lighter = 1 - heavier;
    const Profile *heavy = explanation->counts[heavier].profile;
    g_autoptr(GArray) excesses = g_array_new(FALSE, FALSE, sizeof(Excess));
    double all = 0;
    for (guint i = 0; i < heavy->functions->len; i++) {
        const Hotspot *spot = g_ptr_array_index(heavy->functions, i);
        const Excess excess = {
            spot->function,
            (double)spot->instructions -
                (double)profile_instructions(explanation->counts[lighter].profile, spot->function)};
        all += fmax(excess.extra, 0);
        g_array_append_val(excesses, excess);
    }
    g_array_sort(excesses, largest_first);
    guint named = 0;
    for (double covered = 0; named < MIN(excesses->len, 3) && covered < 0.75 * all; named++) {
        covered += g_array_index(excesses, Excess, named).extra;
    }
    const double ratio = totals[heavier] / totals[lighter];
    if (!(ratio > 1)) {
        return;
    }
    if (ratio < 1.5) {
        g_string_append_printf(text, "%s runs %s%% more instructions, chiefly in ", names[heavier],
                               format_number(100 * (ratio - 1)).text);
    } else {
        g_string_append_printf(text, "%s runs %s× the instructions, chiefly in ", names[heavier],
                               format_number(ratio).text);
    }
    for (guint i = 0; i < named; i++) {
        g_autofree char *function =
            format_shortened(g_array_index(excesses, Excess, i).function, NAME_LETTERS);
        g_string_append_printf(text, "%s%s%s", format_list_separator(i, named), function,
                               i + 1 == named ? ". " : "");
    }
}

static void append_remarks(const Explanation *explanation, TextStyle style, GString *out) {
    const Problem *problem = explanation->subjects[0]->problem;
    bool program = false;
    bool unprobed = false;
    bool narrowed = false;
    for (guint i = 0; i < explanation->count; i++) {
        const Subject *subject = explanation->subjects[i];
        const Variant *variant = subject->kind == SUBJECT_VARIANT
                                     ? variant_named(problem, subject->variant, NULL)
                                     : NULL;
        program |= subject->kind == SUBJECT_PROGRAM;
        unprobed |= isnan(explanation->counts[i].sample.figures[FIGURE_ALLOCATIONS]);
        narrowed |= subject->kind == SUBJECT_VARIANT && counts_isa(subject->isa) != subject->isa &&
                    (variant == NULL || variant->vectorized);
    }
    if (explanation->steps < explanation->all_steps) {
        text_remark(
            style, out,
            "This code is slow under valgrind, so it gets a smaller input: the first %u of %s %ss.",
            explanation->steps, format_count(explanation->all_steps).text, problem->step_name);
    }
    if (narrowed) {
        text_remark(style, out,
                    "valgrind has no AVX-512, so these are the counts of the AVX2 code.");
    }
    if (program) {
        text_remark(style, out, "A program's counts include reading its input.");
    }
    if (unprobed) {
        text_remark(style, out,
                    "Heap and stack are missing: they need a dynamically linked program that ends "
                    "by exit.");
    }
}

/* Scripts count columns, so a new one goes at the end. */
static void append_csv(const Explanation *explanation, GString *out) {
    csv_add_text(out, "variant");
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_PAGE_FAULTS; figure++) {
        csv_add_text(out, figure_names[figure]);
    }
    g_string_append(out, "input,steps,hottest,page_faults\n");
    for (guint i = 0; i < explanation->count; i++) {
        g_autofree char *hottest = profile_summarize(explanation->counts[i].profile);
        csv_add_text(out, explanation->subjects[i]->name);
        for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_PAGE_FAULTS; figure++) {
            csv_add_number(out, round(explanation->counts[i].sample.figures[figure]));
        }
        csv_add_text(out, explanation->input);
        csv_add_number(out, explanation->steps);
        csv_add_text(out, hottest);
        csv_add_number(out, explanation->counts[i].sample.figures[FIGURE_PAGE_FAULTS]);
        csv_end_row(out);
    }
}

static void append_text(const Explanation *explanation, TextStyle style, GString *out) {
    g_autofree char *first = format_printable(explanation->subjects[0]->name, false);
    g_autofree char *second =
        format_printable(explanation->subjects[explanation->count - 1]->name, false);
    g_autofree char *input = format_printable(explanation->input, false);
    const char *const names[] = {first, second};
    const Sample samples[] = {explanation->counts[0].sample, explanation->counts[1].sample};
    g_autoptr(GString) title = g_string_new(NULL);
    g_string_printf(title, "%s, %s", explanation->subjects[0]->problem->name, input);
    if (explanation->phase.kind != PHASE_TOTAL) {
        g_string_append_printf(title, ", phase %s", explanation->phase.name);
    }
    text_heading(title->str, style, out);
    counts_append_table(names, samples, explanation->count, style, out);
    append_remarks(explanation, style, out);
    for (guint i = 0; i < MIN(explanation->count, G_N_ELEMENTS(names)); i++) {
        g_autofree char *heading = g_strconcat("Where ", names[i], " runs its instructions", NULL);
        text_heading(heading, style, out);
        append_spots(explanation->counts[i].profile, false, style, out);
        append_spots(explanation->counts[i].profile, true, style, out);
    }
    if (explanation->count == 2) {
        g_autoptr(GString) conclusion = g_string_new(NULL);
        append_excess(explanation, names, conclusion);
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
