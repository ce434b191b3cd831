#include "bench/report/text/counts.h"

#include <math.h>
#include <stdio.h>

#include "bench/lab/analyze/cause.h"
#include "bench/report/text/labels.h"

/* One table has at most this many samples, so that it fits a terminal or a phone. */
enum { MOST_IN_TEXT = 6, MOST_ON_PAGE = 3 };

/* A count whose weight is below this share of a solve's instructions hardly matters. */
static const double NEGLIGIBLE_SHARE = 0.01;
/* A noisy count can differ by this much by chance. It is the logarithm of a ratio. */
static const double CHANCE_GAP = 0.1;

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

/* Appends one table, of `count` samples. All the tables together have `total`. */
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
            /* A count is exact to the last digit. One or two samples leave room to show all of its
             * digits. */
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

/* The amount of a count that hardly matters in a solve of that many instructions. counts_gap adds
 * it to both sides, so that 1 allocation against 10 does not pass for a large difference. */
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

static void append_effects(Cause cause, GString *text) {
    for (guint i = 0; i < cause.count; i++) {
        g_string_append_printf(text, "%s%s", format_list_separator(i, cause.count),
                               figure_info[cause.figures[i]].blame.effect);
    }
}

static void append_count(const Lead *lead, Figure figure, GString *text) {
    const Blame *blame = &figure_info[figure].blame;
    const double own = lead->runner_up->highest.figures[figure];
    const double winners = lead->ahead[0]->highest.figures[figure];
    if (winners > 0) {
        g_string_append_printf(text, "%s %s× the %s", blame->verb,
                               format_number(own / winners).text, blame->noun);
    } else {
        g_string_append_printf(text, "%s %s %s against none", blame->verb,
                               count_format(figure, own).text, blame->noun);
    }
}

/* More misses come either from using more memory, or from visiting it in a worse order. If the
 * loser's peak is much larger, the sentence says so. */
static void append_memory(const Lead *lead, Cause cause, GString *text) {
    const double own = contestant_peak_bytes(lead->runner_up);
    const double winners = contestant_peak_bytes(lead->ahead[0]);
    if (figure_info[cause.figures[0]].blame.is_of_memory && own >= 2 * winners) {
        g_string_append_printf(text, ", in %s of memory against %s", format_bytes(own).text,
                               format_bytes(winners).text);
    }
}

char *cause_in_a_line(const CaseResult *case_result) {
    const Lead *lead = &case_result->lead;
    const ContestantResult *loser = lead->runner_up;
    const Cause cause = cause_find(loser, lead->ahead[0], lead->margin.ratio.middle);
    if (cause.count == 0) {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Why: %s ", loser->label);
    if (*loser->drawback != '\0') {
        g_string_append_printf(text, "%s, so it ", loser->drawback);
    }
    append_effects(cause, text);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

char *cause_describe(const CaseResult *case_result) {
    if (case_result == NULL) {
        return NULL;
    }
    const Lead *lead = &case_result->lead;
    const ContestantResult *loser = lead->runner_up;
    const Cause cause = cause_find(loser, lead->ahead[0], lead->margin.ratio.middle);
    g_autofree char *input = case_describe_input_in_full(case_result);
    g_autofree char *gap =
        g_strdup_printf("takes %s× as long as %s", format_number(lead->margin.ratio.middle).text,
                        lead->ahead[0]->label);
    GString *text = g_string_new(NULL);
    if (cause.count == 0) {
        g_string_printf(
            text,
            "The counts do not show why. On %s, %s %s, and none of its counts is larger "
            "by enough to account for that.",
            input, loser->label, gap);
        return g_string_free(text, FALSE);
    }
    g_autofree char *why = cause_in_a_line(case_result);
    g_string_printf(text, "%s On %s it %s", why, input, gap);
    for (guint i = 0; i < cause.count; i++) {
        g_string_append(text, i + 1 < cause.count ? ", " : ", and ");
        append_count(lead, cause.figures[i], text);
    }
    append_memory(lead, cause, text);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

char *cause_in_short(const ContestantResult *loser, const ContestantResult *winner, double ratio) {
    const Cause cause = cause_find(loser, winner, ratio);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s takes %s× as long as %s", loser->label, format_ratio(ratio).text,
                    winner->label);
    g_string_append(text, cause.count > 0 ? ": it " : ", and the counts do not show why");
    append_effects(cause, text);
    return g_string_free(text, FALSE);
}
