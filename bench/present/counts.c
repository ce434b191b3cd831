#include "bench/present/counts.h"

#include <math.h>

enum { MOST_SIDE_BY_SIDE = 12 };

/* A count weighs as much as about `instructions` instructions do. What weighs next to nothing
 * beside the whole solve cannot be what differs most, however large its ratio is. */
static const struct {
    const char *label;
    bool is_bytes;
    double instructions;
} kinds[FIGURE_COUNT] = {
    [FIGURE_INSTRUCTIONS] = {"instructions", false, 1},
    [FIGURE_L1_MISSES] = {"L1 misses (simulated)", false, 20},
    [FIGURE_LAST_LEVEL_MISSES] = {"last-level misses (simulated)", false, 200},
    [FIGURE_BRANCH_MISSES] = {"branch misses (simulated)", false, 40},
    [FIGURE_ALLOCATIONS] = {"allocations", false, 100},
    [FIGURE_ALLOCATED_BYTES] = {"bytes allocated", true, 0.1},
    [FIGURE_PEAK_HEAP_BYTES] = {"peak heap", true, 10},
    [FIGURE_PEAK_STACK_BYTES] = {"peak stack", true, 100},
    [FIGURE_PAGE_FAULTS] = {"page faults", false, 3000},
};

static const double NEGLIGIBLE_SHARE = 0.01;

const char *count_label(Figure figure) {
    return kinds[figure].label;
}

Formatted count_format(Figure figure, double value) {
    Formatted text = {""};
    if (isnan(value)) {
        return text;
    }
    if (kinds[figure].is_bytes && value >= 1000) {
        return format_bytes(value);
    }
    snprintf(text.text, sizeof text.text, "%.30s%s",
             value >= 1e6 ? format_number(value / 1e6).text : format_count((uint64_t)value).text,
             kinds[figure].is_bytes ? " B" : (value >= 1e6 ? " million" : ""));
    return text;
}

void counts_append_table(const char *const *names, const Sample *samples, guint count,
                         TextStyle style, GString *out) {
    count = MIN(count, MOST_SIDE_BY_SIDE);
    g_autofree char *alignment = g_strnfill(1 + count + (count == 2), 'r');
    alignment[0] = 'l';
    TextTable table = text_table_new(alignment);
    text_table_add(&table, "one solve");
    for (guint i = 0; i < count + (count == 2); i++) {
        text_table_add(&table, "%s", i < count ? names[i] : "second ÷ first");
    }
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
        text_table_add(&table, "%s", kinds[figure].label);
        for (guint i = 0; i < count; i++) {
            const double value = samples[i].figures[figure];
            /* Every digit of a count repeats, so two subjects show them all. */
            const bool whole = count <= 2 && !kinds[figure].is_bytes && !isnan(value);
            text_table_add(&table, "%s",
                           whole ? format_count((uint64_t)value).text
                                 : count_format(figure, value).text);
        }
        if (count == 2) {
            const double ratio = samples[1].figures[figure] / samples[0].figures[figure];
            if (isfinite(ratio)) {
                text_table_add(&table, "%s×", format_ratio(ratio).text);
            } else {
                text_table_add(&table, "%s", "");
            }
        }
    }
    text_table_finish(&table, style, out);
}

double counts_gap(const Sample samples[2], Figure figure) {
    const double *first = samples[0].figures;
    const double *second = samples[1].figures;
    const double whole = fmax(first[FIGURE_INSTRUCTIONS], second[FIGURE_INSTRUCTIONS]);
    const double floor =
        figure == FIGURE_INSTRUCTIONS ? 1 : NEGLIGIBLE_SHARE * whole / kinds[figure].instructions;
    const double gap = fabs(log((first[figure] + floor) / (second[figure] + floor)));
    /* A few misses come and go with where the code lies, and are not a difference in work. */
    const bool is_miss = (figure > FIGURE_INSTRUCTIONS && figure < FIGURE_ALLOCATIONS) ||
                         figure == FIGURE_PAGE_FAULTS;
    return gap > (is_miss ? 0.1 : 0) ? gap : 0;
}

Figure counts_most_different(const Sample samples[2]) {
    Figure most = FIGURE_INSTRUCTIONS;
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
        most = counts_gap(samples, figure) > counts_gap(samples, most) ? figure : most;
    }
    return most;
}

void counts_append_difference(const char *const names[2], const Sample samples[2], GString *text) {
    const double *first = samples[0].figures;
    const double *second = samples[1].figures;
    const Figure most = counts_most_different(samples);
    if (counts_gap(samples, most) == 0) {
        g_string_append_printf(text, "The work is identical: both run %s instructions.",
                               format_count((uint64_t)first[FIGURE_INSTRUCTIONS]).text);
        return;
    }
    const guint heavier = second[most] > first[most];
    const double *more = samples[heavier].figures;
    const double *less = samples[!heavier].figures;
    g_string_append_printf(text, "What differs most is %s: %s for %s, and %s for %s",
                           kinds[most].label, count_format(most, more[most]).text, names[heavier],
                           count_format(most, less[most]).text, names[!heavier]);
    if (less[most] > 0) {
        const double ratio = more[most] / less[most];
        g_string_append_printf(text, ratio < 1.5 ? " (%s%% more)" : " (%s×)",
                               format_number(ratio < 1.5 ? 100 * (ratio - 1) : ratio).text);
    }
    g_string_append_c(text, '.');
}
