#include "bench/report/pages/rounds_html.h"

#include "bench/lab/analyze/rounds.h"
#include "bench/report/pages/page.h"
#include "bench/report/text/verdict_text.h"

enum { MOST_STROKES = 60, STRIP_WIDTH = 200 };

/* In percent of the median. The strip reaches a whole number of these to each side, so that a
 * small spread looks small. */
static const double REACH_STEP = 10;

/* Nanoseconds, with every digit that the results have. */
static Formatted format_exactly(double nanoseconds) {
    const double hundredths = round(nanoseconds * 100);
    Formatted exact;
    g_snprintf(exact.text, sizeof exact.text, "%s.%02.0f",
               format_count((uint64_t)(hundredths / 100)).text, fmod(hundredths, 100));
    return exact;
}

static void append_exact(const ContestantResult *one, GString *text) {
    g_string_append_printf(text, "%s: %s %s ns", one->name,
                           one->time.middle == one->median_ns ? "median" : "time",
                           format_exactly(one->time.middle).text);
    if (!isnan(one->time.low)) {
        g_string_append_printf(text, " (95%% interval %s to %s)",
                               format_exactly(one->time.low).text,
                               format_exactly(one->time.high).text);
    }
}

char *rounds_describe_exactly(const Bar *bar) {
    GString *text = g_string_new(NULL);
    const Lead *lead = &bar->case_result->lead;
    if (bar->contestant != NULL && bar->contestant->timed) {
        append_exact(bar->contestant, text);
    } else if (bar->contestant == NULL && lead->ahead_count > 0) {
        append_exact(lead->ahead[0], text);
        if (lead->runner_up != NULL) {
            g_string_append_c(text, '\n');
            append_exact(lead->runner_up, text);
        }
        if (lead->margin.verdict != VERDICT_NONE) {
            g_string_append_printf(text, "\nratio: %.4f", lead->margin.ratio.middle);
            append_interval(&lead->margin, text);
        }
    }
    return g_string_free(text, FALSE);
}

static double percent_from(double median, double time) {
    return 100 * (time / median - 1);
}

static double reach_for(double percent) {
    return REACH_STEP * fmax(ceil(fabs(percent) / REACH_STEP), 1);
}

void rounds_html_append(const Bar *bar, GString *out) {
    const double median = bar->contestant->median_ns;
    g_autoptr(GArray) times = contestant_spread(bar->contestant, G_MAXUINT);
    g_autoptr(GArray) shown = contestant_spread(bar->contestant, MOST_STROKES);
    const double quickest = g_array_index(shown, double, 0);
    const double slowest = g_array_index(shown, double, shown->len - 1);
    const Axis axis = {UNIT_PERCENT, false, -reach_for(percent_from(median, quickest)),
                       reach_for(percent_from(median, slowest))};
    page_append(out,
                "<div class=rounds><svg aria-hidden=true viewBox=\"0 0 %d 4\" "
                "preserveAspectRatio=none><path stroke=#%06x d=\"",
                STRIP_WIDTH, bar->rgb);
    for (guint i = 0; i < shown->len; i++) {
        const double percent = percent_from(median, g_array_index(shown, double, i));
        page_append(out, "M%.0f 0v3", STRIP_WIDTH * axis_place(&axis, percent));
    }
    page_append(out, "\"/><path class=median d=\"M%.0f 0v5\"/></svg>",
                STRIP_WIDTH * axis_place(&axis, 0));
    page_append(out, "<span>−%.0f%%</span><span>+%.0f%%</span></div>%s", -axis.low, axis.high,
                counted(times->len, "round").text);
    if (times->len > 1) {
        page_append(out, ", from %s to %s", format_time(quickest).text, format_time(slowest).text);
    }
    page_append(out, ", around the median of %s ns", format_exactly(median).text);
}
