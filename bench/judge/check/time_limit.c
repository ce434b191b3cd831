#include "bench/judge/check/time_limit.h"

#include <math.h>

#include "bench/core/base/format.h"

enum { TINY_FRACTION = 100 };
static const double WELL_UNDER = 0.8;

double time_limit_extended(TimeLimit limit) {
    return fmin(3 * limit.cpu_seconds, limit.cpu_seconds + 10);
}

/* Of two in the middle, the later in order. Equal readings rank in the order taken. */
static int index_of_median(const double *seconds, int count) {
    for (int i = 0;; i++) {
        int rank = 0;
        for (int other = 0; other < count; other++) {
            if (seconds[other] < seconds[i] || (seconds[other] == seconds[i] && other < i)) {
                rank++;
            }
        }
        if (rank == count / 2) {
            return i;
        }
    }
}

int time_limit_choose(TimeLimit limit, const double *seconds, int count) {
    if (seconds[0] < WELL_UNDER * limit.cpu_seconds) {
        return 0;
    }
    int lead = 0;
    for (int i = 0; i < count; i++) {
        lead += seconds[i] < limit.cpu_seconds ? 1 : -1;
    }
    return ABS(lead) >= 2 || count == MOST_READINGS ? index_of_median(seconds, count) : -1;
}

static bool was_stopped_waiting(const Trial *result) {
    return result->report.ending == ENDING_OUT_OF_TIME;
}

/* A wrong answer, a crash and a wait are no readings: each is a verdict by itself. */
static bool is_reading(const Trial *result) {
    return outcome_ok(&result->outcome) ||
           (trial_timed_out(result) && !was_stopped_waiting(result));
}

/* `result` holds the first reading, and then the one that stands. */
static bool read_until_decided(const Subject *subject, TimeLimit limit, const Test *test,
                               Trial *result, GError **error) {
    Trial readings[MOST_READINGS] = {0};
    double seconds[MOST_READINGS];
    trial_move(&readings[0], result);
    int chosen = -1;
    for (int last = 0; chosen < 0; last++) {
        Trial *reading = &readings[last];
        if (last > 0 && !trial_run(subject, time_limit_extended(limit), test, reading, error)) {
            break;
        }
        seconds[last] = trial_seconds(reading);
        if (trial_timed_out(reading)) {
            /* It counts as over the line, even if it was stopped a moment before. */
            seconds[last] = fmax(seconds[last], limit.cpu_seconds);
        }
        chosen = is_reading(reading) ? time_limit_choose(limit, seconds, last + 1) : last;
    }
    if (chosen >= 0) {
        trial_move(result, &readings[chosen]);
        if (outcome_ok(&result->outcome) && seconds[chosen] >= limit.cpu_seconds) {
            result->outcome = outcome_new(OUTCOME_TOO_SLOW, "it took %s of CPU time",
                                          format_time(seconds[chosen] * 1e9).text);
        }
    }
    for (int i = 0; i < MOST_READINGS; i++) {
        trial_clear(&readings[i]);
    }
    return chosen >= 0;
}

/* `result` ran out of CPU time. It becomes that of the tiny input, if that does too. */
static bool try_tiny_input(const Subject *subject, TimeLimit limit, Trial *result, GError **error) {
    g_autoptr(Instance) tiny = instance_copy(result->instance);
    const uint64_t most_steps = MAX(limit.largest_work / TINY_FRACTION / tiny->cells, 1);
    if (!tiny->problem->ends_by_itself && tiny->steps > most_steps) {
        tiny->steps = (uint32_t)most_steps;
        g_auto(Trial) cut = {0};
        if (!trial_run(subject, limit.cpu_seconds, &(Test){.instance = tiny}, &cut, error)) {
            return false;
        }
        if (!trial_timed_out(&cut)) {
            return true;
        }
        trial_move(result, &cut);
    }
    result->outcome.kind = OUTCOME_ENDLESS;
    return true;
}

bool time_limit_run(const Subject *subject, TimeLimit limit, const Test *test, Trial *result,
                    GError **error) {
    if (!trial_run(subject, limit.cpu_seconds, test, result, error)) {
        return false;
    }
    if (trial_timed_out(result) && !was_stopped_waiting(result) &&
        !try_tiny_input(subject, limit, result, error)) {
        return false;
    }
    if (result->outcome.kind != OUTCOME_ENDLESS &&
        !read_until_decided(subject, limit, test, result, error)) {
        return false;
    }
    if (was_stopped_waiting(result)) {
        result->outcome.kind = OUTCOME_ENDLESS; /* asleep, since waits for a CPU do not count */
    }
    return true;
}
