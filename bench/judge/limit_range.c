#include "bench/judge/limit_range.h"

#include <math.h>

static Formatted seconds_text(double seconds) {
    return format_time(seconds * 1e9);
}

Formatted reading_time(const Reading *reading) {
    Formatted time;
    snprintf(time.text, sizeof time.text, "%s%.40s", reading->is_cut_off ? "over " : "",
             seconds_text(reading->seconds).text);
    return time;
}

Formatted reading_share(const Reading *reading, double limit) {
    const double percent = 100 * reading->seconds / limit;
    Formatted share;
    snprintf(share.text, sizeof share.text, "%s%.*f%%", reading->is_cut_off ? "over " : "",
             percent < 9.95 ? 1 : 0, percent);
    return share;
}

char *limit_describe(const Survey *survey) {
    const TimeRules *time = &survey->task->package->time;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "The time limit is %g s", survey->limit);
    if (isnan(time->stated)) {
        g_string_append_printf(text, ": %g times the slowest accepted submission here, rounded up",
                               time->accepted_factor);
    } else {
        g_string_append(text, survey->time_factor == 1 ? ", as the package states"
                                                       : ": what the package states");
    }
    if (survey->time_factor != 1) {
        g_string_append_printf(text, ", times %g", survey->time_factor);
    }
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

/* Each is NULL if no such submission has run. */
typedef struct {
    const Standing *slowest_accepted, *quickest_too_slow;
} Bounds;

static double seconds_of(const Standing *standing) {
    return standing_slowest(standing)->seconds;
}

static bool is_cut_off(const Standing *standing) {
    return standing_slowest(standing)->is_cut_off;
}

/* One that was cut off may be the slowest, whatever its time. */
static bool is_slower(const Standing *one, const Standing *other) {
    return is_cut_off(one) != is_cut_off(other) ? is_cut_off(one)
                                                : seconds_of(one) > seconds_of(other);
}

static Bounds find_bounds(const Survey *survey) {
    Bounds bounds = {0};
    for (guint i = 0; i < survey->standings->len; i++) {
        const Standing *one = survey_standing(survey, i);
        if (standing_slowest(one) == NULL) {
            continue;
        }
        if (expectation_is_accepted(one->expected) &&
            (bounds.slowest_accepted == NULL || is_slower(one, bounds.slowest_accepted))) {
            bounds.slowest_accepted = one;
        }
        if (expectation_is_too_slow(one->expected) &&
            (bounds.quickest_too_slow == NULL ||
             seconds_of(one) < seconds_of(bounds.quickest_too_slow))) {
            bounds.quickest_too_slow = one;
        }
    }
    return bounds;
}

char *limit_range_headline(const Survey *survey) {
    const Bounds bounds = find_bounds(survey);
    const Standing *accepted = bounds.slowest_accepted;
    const Standing *too_slow = bounds.quickest_too_slow;
    if (accepted == NULL) {
        return g_strdup("No accepted submission ran, so no range of limits is known.");
    }
    const Formatted low = reading_time(standing_slowest(accepted));
    const bool overlap = too_slow != NULL && seconds_of(accepted) >= seconds_of(too_slow);
    if (overlap && !is_cut_off(too_slow)) {
        return g_strdup_printf(
            "No limit separates the accepted from the too slow here: %s takes %s, and %s %s.",
            accepted->name, low.text, too_slow->name,
            reading_time(standing_slowest(too_slow)).text);
    }
    if (overlap || is_cut_off(accepted)) {
        return g_strdup_printf("No range of limits is known, since %s takes %s here.",
                               accepted->name, low.text);
    }
    if (too_slow == NULL) {
        return g_strdup_printf(
            "Any limit from %s passes the accepted here, and none is stated to be too slow.",
            low.text);
    }
    return g_strdup_printf("Limits from %s to %s separate the accepted from the too slow here.",
                           low.text, reading_time(standing_slowest(too_slow)).text);
}

char *limit_range_margins(const Survey *survey) {
    const TimeRules *time = &survey->task->package->time;
    const Bounds bounds = find_bounds(survey);
    const Standing *accepted = bounds.slowest_accepted;
    const Standing *too_slow = bounds.quickest_too_slow;
    if (accepted == NULL || is_cut_off(accepted) ||
        (too_slow != NULL && seconds_of(accepted) >= seconds_of(too_slow))) {
        return g_strdup("");
    }
    const double low = seconds_of(accepted) * time->accepted_factor;
    if (too_slow == NULL) {
        return g_strdup_printf("The package's margin of %g× above %s asks for %s.",
                               time->accepted_factor, accepted->name, seconds_text(low).text);
    }
    const Reading high = {.seconds = seconds_of(too_slow) / time->too_slow_factor,
                          .is_cut_off = is_cut_off(too_slow)};
    g_autofree char *margins = g_strdup_printf(
        "The package's margins, %g× above %s and %g× below %s,", time->accepted_factor,
        accepted->name, time->too_slow_factor, too_slow->name);
    if (low <= high.seconds) {
        return g_strdup_printf("%s leave %s to %s.", margins, seconds_text(low).text,
                               reading_time(&high).text);
    }
    if (high.is_cut_off) {
        return g_strdup_printf("%s ask for at least %s, which is more than was tried.", margins,
                               seconds_text(low).text);
    }
    return g_strdup_printf("%s leave none.", margins);
}

char *limit_range_describe(const Survey *survey) {
    g_autofree char *headline = limit_range_headline(survey);
    g_autofree char *margins = limit_range_margins(survey);
    return g_strchomp(g_strjoin(" ", headline, margins, NULL));
}
