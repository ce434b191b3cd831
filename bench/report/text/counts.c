#include "bench/report/text/counts.h"

#include <math.h>
#include <stdio.h>

/* The samples in one table, so that it fits a terminal or a phone. */
enum { MOST_IN_TEXT = 6, MOST_ON_PAGE = 3 };

static const double NEGLIGIBLE_SHARE = 0.01; /* of a solve's instructions */
static const double CHANCE_GAP = 0.1;        /* the logarithm of a ratio */

Formatted count_format(Figure figure, double value) {
    Formatted text = {""};
    if (isnan(value)) {
        return text;
    }
    if (figure_info[figure].is_bytes && value >= 1000) {
        return format_bytes(value);
    }
    if (value >= 1e6) {
        snprintf(text.text, sizeof text.text, "%.30s million", format_number(value / 1e6).text);
    } else {
        snprintf(text.text, sizeof text.text, "%.30s%s", format_count((uint64_t)value).text,
                 figure_info[figure].is_bytes ? " B" : "");
    }
    return text;
}

static void add_ratio(TextTable *table, double ratio) {
    if (isfinite(ratio)) {
        text_table_add(table, "%s×", format_ratio(ratio).text);
    } else {
        text_table_add(table, "%s", "");
    }
}

/* `total` counts the samples of the other tables too. */
static void append_table(const char *const *names, const Sample *samples, guint count, guint total,
                         TextStyle style, GString *out) {
    const bool has_ratio = total == 2;
    g_autofree char *alignment = g_strnfill(has_ratio ? count + 2 : count + 1, 'r');
    alignment[0] = 'l';
    TextTable table = text_table_new(alignment);
    text_table_add(&table, "one solve");
    for (guint i = 0; i < count; i++) {
        text_table_add(&table, "%s", names[i]);
    }
    if (has_ratio) {
        text_table_add(&table, "second ÷ first");
    }
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
        text_table_add(&table, "%s", figure_info[figure].label);
        for (guint i = 0; i < count; i++) {
            const double value = samples[i].figures[figure];
            /* Every digit of a count repeats, so two subjects show them all. */
            const bool whole = total <= 2 && !figure_info[figure].is_bytes && !isnan(value);
            text_table_add(&table, "%s",
                           whole ? format_count((uint64_t)value).text
                                 : count_format(figure, value).text);
        }
        if (has_ratio) {
            add_ratio(&table, samples[1].figures[figure] / samples[0].figures[figure]);
        }
    }
    text_table_finish(&table, style, out);
}

void counts_append_table(const char *const *names, const Sample *samples, guint count,
                         TextStyle style, GString *out) {
    const bool is_page = style == STYLE_HTML;
    const guint most = is_page ? MOST_ON_PAGE : MOST_IN_TEXT;
    const guint tables = (count + most - 1) / most;
    g_string_append(out, is_page ? "<div class=counts>\n" : "");
    for (guint i = 0; i < tables; i++) {
        const guint first = i * count / tables;
        const guint end = (i + 1) * count / tables;
        g_string_append(out, i > 0 ? "\n" : "");
        append_table(names + first, samples + first, end - first, count, style, out);
    }
    g_string_append(out, is_page ? "</div>\n" : "");
}

/* What weighs next to nothing beside a solve of that many instructions cannot be what differs most,
 * however large its ratio is. */
static double negligible_amount(Figure figure, double instructions) {
    if (figure == FIGURE_INSTRUCTIONS) {
        return 1;
    }
    return NEGLIGIBLE_SHARE * instructions / figure_info[figure].weight;
}

double counts_gap(const Sample samples[2], Figure figure) {
    const double *first = samples[0].figures;
    const double *second = samples[1].figures;
    const double negligible =
        negligible_amount(figure, fmax(first[FIGURE_INSTRUCTIONS], second[FIGURE_INSTRUCTIONS]));
    const double gap = fabs(log((first[figure] + negligible) / (second[figure] + negligible)));
    const double least = figure_info[figure].is_noisy ? CHANCE_GAP : 0;
    return gap > least ? gap : 0;
}

/* The count with the widest gap, or the instructions if none has any. */
static Figure most_different(const Sample samples[2]) {
    Figure most = FIGURE_INSTRUCTIONS;
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
        if (counts_gap(samples, figure) > counts_gap(samples, most)) {
            most = figure;
        }
    }
    return most;
}

void counts_append_difference(const char *const names[2], const Sample samples[2], GString *text) {
    const double *first = samples[0].figures;
    const double *second = samples[1].figures;
    const Figure most = most_different(samples);
    if (counts_gap(samples, most) == 0) {
        g_string_append_printf(text, "The work is identical: both run %s instructions.",
                               format_count((uint64_t)first[FIGURE_INSTRUCTIONS]).text);
        return;
    }
    const guint heavier = second[most] > first[most] ? 1 : 0;
    const guint lighter = 1 - heavier;
    const double *more = samples[heavier].figures;
    const double *less = samples[lighter].figures;
    g_string_append_printf(text, "What differs most is %s: %s for %s, and %s for %s",
                           figure_info[most].label, count_format(most, more[most]).text,
                           names[heavier], count_format(most, less[most]).text, names[lighter]);
    const double ratio = more[most] / less[most];
    if (ratio < 1.5) {
        g_string_append_printf(text, " (%s%% more)", format_number(100 * (ratio - 1)).text);
    } else if (isfinite(ratio)) {
        g_string_append_printf(text, " (%s×)", format_number(ratio).text);
    }
    g_string_append_c(text, '.');
}
