#include "bench/kattis/limit_chart.h"

#include "bench/core/base/sorting.h"
#include "bench/core/base/words.h"
#include "bench/kattis/limit_range.h"
#include "bench/kattis/survey_text.h"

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
    const Standing *first = *(const Standing *const *)one;
    const Standing *second = *(const Standing *const *)other;
    if (place_of(first->expected) != place_of(second->expected)) {
        return smaller_first(place_of(first->expected), place_of(second->expected));
    }
    return smaller_first(standing_slowest(first)->seconds, standing_slowest(second)->seconds);
}

static const char *printable(BarChart *chart, const char *text) {
    return bar_chart_take(chart, format_printable(text, false));
}

/* Its group tells what its folder would. */
static const char *short_name(const Standing *standing) {
    const char *slash = strchr(standing->name, '/');
    return slash != NULL ? slash + 1 : standing->name;
}

static Bar *add_bar(BarChart *chart, const Survey *survey, const Standing *standing) {
    const Reading *slowest = standing_slowest(standing);
    Bar *bar = bar_chart_add(chart, NULL,
                             (Estimate){slowest->seconds * 1e9, slowest->least_seconds * 1e9,
                                        slowest->most_seconds * 1e9});
    if (expectation_is_accepted(standing->expected)) {
        bar->rgb = ACCEPTED_COLOUR;
    } else if (expectation_is_too_slow(standing->expected)) {
        bar->rgb = TOO_SLOW_COLOUR;
    }
    bar->cells[0] = printable(chart, short_name(standing));
    bar->cells[1] = printable(chart, reading_time(slowest).text);
    bar->cells[2] = printable(chart, reading_share(slowest, survey->limit).text);
    bar->cells[3] = printable(chart, survey_test(survey, standing->slowest)->input->name);
    if (!standing_is_as_stated(survey, standing)) {
        bar->cells[4] = standing_verdict(survey, standing);
    }
    return bar;
}

static void add_captions(BarChart *chart, const Survey *survey) {
    g_autofree char *headline = limit_range_headline(survey);
    g_autofree char *margins = limit_range_margins(survey);
    g_autofree char *limit = limit_describe(survey);
    chart->captions = (Captions){
        .title = printable(chart, headline),
        .question = bar_chart_text(chart, "Which time limit suits %s?", survey->task->name),
        .setting = bar_chart_text(chart, "%s It is the dashed line.", limit),
        .footnote = *margins != '\0' ? printable(chart, margins) : NULL};
}

BarChart *limit_chart_new(const Survey *survey) {
    g_autoptr(GPtrArray) standings = g_ptr_array_new();
    for (guint i = 0; i < survey->standings->len; i++) {
        if (standing_slowest(survey_standing(survey, i)) != NULL) {
            g_ptr_array_add(standings, survey_standing(survey, i));
        }
    }
    g_ptr_array_sort(standings, in_order);
    BarChart *chart = bar_chart_new(
        UNIT_TIME, "the CPU time of the slowest case: the median and the range of its runs", NULL);
    bar_chart_add_columns(chart, "lr|rll",
                          WORDS("submission", "time", "of the limit", "on", "got instead"));
    uint32_t place = UINT32_MAX;
    for (guint i = 0; i < standings->len; i++) {
        const Standing *standing = g_ptr_array_index(standings, i);
        Bar *bar = add_bar(chart, survey, standing);
        if (place_of(standing->expected) != place) {
            g_autofree char *expected = expectation_describe(standing->expected);
            bar->group = bar_chart_text(chart, "Expected: %s", expected);
            place = place_of(standing->expected);
        }
    }
    chart->floor = survey->limit * 1e9;
    axis_cover(&chart->axis, chart->floor);
    add_captions(chart, survey);
    return chart;
}
