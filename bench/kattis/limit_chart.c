#include "bench/kattis/limit_chart.h"

#include "bench/core/base/sorting.h"
#include "bench/core/base/words.h"
#include "bench/kattis/limit_range.h"
#include "bench/kattis/verification_text.h"

/* Blue and orange, which the colour-blind can tell apart too. */
enum { ACCEPTED_COLOUR = 0x0072B2, TOO_SLOW_COLOUR = 0xD55E00 };

/* The accepted come first and the too slow next, so that the gap between them shows. */
static uint32_t place_of(Expectation expected) {
    if (expectation_is_accepted(expected)) {
        return 0;
    }
    return expectation_is_too_slow(expected) ? 1 : 2 + expected.required;
}

static gint in_order(gconstpointer one, gconstpointer other) {
    const SubmissionResult *first = *(const SubmissionResult *const *)one;
    const SubmissionResult *second = *(const SubmissionResult *const *)other;
    if (place_of(first->expected) != place_of(second->expected)) {
        return smaller_first(place_of(first->expected), place_of(second->expected));
    }
    return smaller_first(submission_slowest(first)->seconds, submission_slowest(second)->seconds);
}

static const char *printable(BarChart *chart, const char *text) {
    return bar_chart_take(chart, format_printable(text, false));
}

/* The name without the folder, since the heading of the bar's group says what is expected. */
static const char *short_name(const SubmissionResult *result) {
    const char *slash = strchr(result->name, '/');
    return slash != NULL ? slash + 1 : result->name;
}

static Bar *add_bar(BarChart *chart, const Verification *verification,
                    const SubmissionResult *result) {
    const CpuTime *slowest = submission_slowest(result);
    Bar *bar = bar_chart_add(chart, NULL,
                             (Estimate){slowest->seconds * 1e9, slowest->least_seconds * 1e9,
                                        slowest->most_seconds * 1e9});
    if (expectation_is_accepted(result->expected)) {
        bar->rgb = ACCEPTED_COLOUR;
    } else if (expectation_is_too_slow(result->expected)) {
        bar->rgb = TOO_SLOW_COLOUR;
    }
    bar->cells[0] = printable(chart, short_name(result));
    bar->cells[1] = printable(chart, cpu_time_text(slowest).text);
    bar->cells[2] = printable(chart, cpu_time_share(slowest, verification->limit).text);
    bar->cells[3] = printable(chart, verification_test(verification, result->slowest)->input->name);
    if (!submission_is_as_stated(verification, result)) {
        bar->cells[4] = submission_verdict(verification, result);
    }
    return bar;
}

/* A sentence on the submissions that did not get their stated verdicts, as a new string; or NULL if
 * there are none. It names one, by preference one that was meant to be accepted. */
static char *describe_surprises(const Verification *verification) {
    const SubmissionResult *named = NULL;
    guint count = 0;
    for (guint i = 0; i < verification->results->len; i++) {
        const SubmissionResult *result = verification_result(verification, i);
        if (result->skip_reason != NULL || submission_is_as_stated(verification, result)) {
            continue;
        }
        count++;
        if (named == NULL || place_of(result->expected) < place_of(named->expected)) {
            named = result;
        }
    }
    if (named == NULL) {
        return NULL;
    }
    g_autofree char *others =
        count > 1 ? g_strdup_printf(" In all, %u submissions miss theirs.", count) : g_strdup("");
    return g_strdup_printf("%s misses its stated verdict, and gets '%s'.%s", named->name,
                           submission_verdict(verification, named), others);
}

/* A verdict that differs from the stated one matters more than the limit, so it takes the title. */
static void add_captions(BarChart *chart, const Verification *verification) {
    g_autofree char *surprises = describe_surprises(verification);
    g_autofree char *headline = limit_range_headline(verification);
    g_autofree char *explanation =
        surprises != NULL ? limit_range_describe(verification) : limit_range_margins(verification);
    g_autofree char *limit = limit_describe(verification);
    chart->captions = (Captions){
        .title = printable(chart, surprises != NULL ? surprises : headline),
        .question = bar_chart_text(chart, "Which time limit suits %s?", verification->task->name),
        .setting = bar_chart_text(chart, "%s It is the dashed line.", limit),
        .footnote = surprises != NULL ? printable(chart, headline) : NULL,
        .explanation = *explanation != '\0' ? printable(chart, explanation) : NULL};
}

BarChart *limit_chart_new(const Verification *verification) {
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    for (guint i = 0; i < verification->results->len; i++) {
        if (submission_slowest(verification_result(verification, i)) != NULL) {
            g_ptr_array_add(results, verification_result(verification, i));
        }
    }
    g_ptr_array_sort(results, in_order);
    BarChart *chart = bar_chart_new(
        UNIT_TIME, "the CPU time of the slowest case: the median and the range of its runs", NULL);
    bar_chart_add_columns(chart, "lr|rll",
                          WORDS("submission", "time", "of the limit", "on", "got instead"));
    chart->columns[3].is_minor = true;
    uint32_t place = UINT32_MAX;
    for (guint i = 0; i < results->len; i++) {
        const SubmissionResult *result = g_ptr_array_index(results, i);
        Bar *bar = add_bar(chart, verification, result);
        if (place_of(result->expected) != place) {
            g_autofree char *expected = expectation_describe(result->expected);
            bar->group = bar_chart_text(chart, "Expected: %s", expected);
            place = place_of(result->expected);
        }
    }
    chart->floor = verification->limit * 1e9;
    axis_cover(&chart->axis, chart->floor);
    add_captions(chart, verification);
    return chart;
}
