#include "bench/kattis/limit_range.h"

#include <math.h>

#include "bench/kattis/package_task.h"

static Formatted seconds_text(double seconds) {
    return format_time(seconds * 1e9);
}

Formatted cpu_time_text(const CpuTime *time) {
    Formatted text;
    snprintf(text.text, sizeof text.text, "%s%.40s", time->is_cut_off ? "over " : "",
             seconds_text(time->seconds).text);
    return text;
}

Formatted cpu_time_share(const CpuTime *time, double limit) {
    const double percent = 100 * time->seconds / limit;
    Formatted share;
    snprintf(share.text, sizeof share.text, "%s%.*f%%", time->is_cut_off ? "over " : "",
             percent < 9.95 ? 1 : 0, percent);
    return share;
}

char *limit_describe(const Verification *verification) {
    const TimeRules *time = &package_of(verification->task)->time;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "The time limit is %g s", verification->limit);
    if (isnan(time->stated)) {
        g_string_append_printf(text, ": %g times the slowest %s, rounded up", time->accepted_factor,
                               package_of(verification->task)->is_legacy
                                   ? "accepted submission here"
                                   : "submission here that has to finish in time");
    } else {
        g_string_append(text, verification->time_factor == 1 ? ", as the package states"
                                                             : ": what the package states");
    }
    if (verification->time_factor != 1) {
        g_string_append_printf(text, ", times %g", verification->time_factor);
    }
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

/* One end of the range of limits, and the submission that sets it. The name is NULL if no
 * submission that could set it has run. */
typedef struct {
    const char *name;
    CpuTime time;
} Bound;

typedef struct {
    Bound accepted; /* has to finish in time, and a lower limit would fail one of its runs */
    Bound too_slow; /* has to be too slow, and a higher limit could pass it on every case */
} Bounds;

static Bound longest_run(const SubmissionResult *result) {
    Bound bound = {.name = result->name};
    for (guint i = 0; i < result->trials->len; i++) {
        const CpuTime *time = &submission_trial(result, i)->time;
        bound.time.seconds = fmax(bound.time.seconds, time->most_seconds);
        bound.time.is_cut_off |= time->is_cut_off || time->any_cut_off;
    }
    return bound;
}

/* A submission is sure to be too slow under a limit only if it has a case on which even its
 * quickest run took longer. This finds the greatest of those quickest runs. */
static Bound surest_case(const SubmissionResult *result) {
    Bound bound = {.name = result->name};
    for (guint i = 0; i < result->trials->len; i++) {
        bound.time.seconds =
            fmax(bound.time.seconds, submission_trial(result, i)->time.least_seconds);
    }
    const CpuTime *slowest = submission_slowest(result);
    bound.time.is_cut_off = slowest->is_cut_off && bound.time.seconds >= slowest->seconds;
    return bound;
}

/* A run that was cut off could have taken any time, so it counts as slower than one that ended. */
static bool is_slower(const CpuTime *one, const CpuTime *other) {
    return one->is_cut_off != other->is_cut_off ? one->is_cut_off : one->seconds > other->seconds;
}

static Bounds find_bounds(const Verification *verification) {
    Bounds bounds = {0};
    for (guint i = 0; i < verification->results->len; i++) {
        const SubmissionResult *one = verification_result(verification, i);
        if (submission_slowest(one) == NULL) {
            continue;
        }
        const Bound longest = longest_run(one);
        if (one->expected.bound == LIMIT_LOWER_BOUND &&
            (bounds.accepted.name == NULL || is_slower(&longest.time, &bounds.accepted.time))) {
            bounds.accepted = longest;
        }
        const Bound surest = surest_case(one);
        if (one->expected.bound == LIMIT_UPPER_BOUND &&
            (bounds.too_slow.name == NULL || surest.time.seconds < bounds.too_slow.time.seconds)) {
            bounds.too_slow = surest;
        }
    }
    return bounds;
}

/* A time is printed with three digits. The ends of a range are rounded inward to those, by `ceil`
 * or `floor`, so that the range holds as it is printed. Whole nanoseconds keep that exact. */
static CpuTime range_end(CpuTime time, double factor, double (*inward)(double)) {
    const double nanoseconds = fmax(round(time.seconds * factor * 1e9), 100);
    const double last_digit = pow(10, floor(log10(nanoseconds)) - 2);
    time.seconds = inward(nanoseconds / last_digit) * last_digit / 1e9;
    return time;
}

char *limit_range_headline(const Verification *verification) {
    const Bounds bounds = find_bounds(verification);
    const Bound *accepted = &bounds.accepted;
    const Bound *too_slow = &bounds.too_slow;
    if (accepted->name == NULL) {
        return g_strdup("No accepted submission ran, so no range of limits is known.");
    }
    const CpuTime low = range_end(accepted->time, 1, ceil);
    const CpuTime high = range_end(too_slow->time, 1, floor);
    const bool overlap = too_slow->name != NULL && low.seconds >= high.seconds;
    if (overlap && !high.is_cut_off) {
        return g_strdup_printf(
            "No limit separates the accepted from the too slow here: %s takes %s, and %s %s.",
            accepted->name, cpu_time_text(&accepted->time).text, too_slow->name,
            cpu_time_text(&too_slow->time).text);
    }
    if (overlap || low.is_cut_off) {
        return g_strdup_printf("No range of limits is known, since %s takes %s here.",
                               accepted->name, cpu_time_text(&accepted->time).text);
    }
    if (too_slow->name == NULL) {
        return g_strdup_printf(
            "Any limit from %s passes the accepted here, and none is stated to be too slow.",
            cpu_time_text(&low).text);
    }
    return g_strdup_printf("Limits from %s to %s separate the accepted from the too slow here.",
                           cpu_time_text(&low).text, cpu_time_text(&high).text);
}

char *limit_range_margins(const Verification *verification) {
    const TimeRules *time = &package_of(verification->task)->time;
    const Bounds bounds = find_bounds(verification);
    const Bound *accepted = &bounds.accepted;
    const Bound *too_slow = &bounds.too_slow;
    if (accepted->name == NULL || accepted->time.is_cut_off ||
        (too_slow->name != NULL && accepted->time.seconds >= too_slow->time.seconds)) {
        return g_strdup("");
    }
    const CpuTime low = range_end(accepted->time, time->accepted_factor, ceil);
    if (too_slow->name == NULL) {
        return g_strdup_printf("The package's margin of %g× above %s asks for %s.",
                               time->accepted_factor, accepted->name, cpu_time_text(&low).text);
    }
    const CpuTime high = range_end(too_slow->time, 1 / time->too_slow_factor, floor);
    g_autofree char *margins = g_strdup_printf(
        "The package's margins, %g× above %s and %g× below %s,", time->accepted_factor,
        accepted->name, time->too_slow_factor, too_slow->name);
    if (low.seconds <= high.seconds) {
        return g_strdup_printf("%s leave %s to %s.", margins, cpu_time_text(&low).text,
                               cpu_time_text(&high).text);
    }
    if (high.is_cut_off) {
        return g_strdup_printf("%s ask for at least %s, which is more than was tried.", margins,
                               cpu_time_text(&low).text);
    }
    return g_strdup_printf("%s leave none.", margins);
}

char *limit_range_describe(const Verification *verification) {
    g_autofree char *headline = limit_range_headline(verification);
    g_autofree char *margins = limit_range_margins(verification);
    return g_strchomp(g_strjoin(" ", headline, margins, NULL));
}
