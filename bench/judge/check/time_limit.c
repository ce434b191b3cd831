#include "bench/judge/check/time_limit.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/core/base/sorting.h"

static const double WELL_UNDER = 0.8;

TimeLimit time_limit_at(double seconds) {
    return (TimeLimit){seconds, fmin(3 * seconds, seconds + 10)};
}

bool time_limit_is_decided(TimeLimit limit, const double *seconds, size_t count) {
    if (seconds[0] < WELL_UNDER * limit.seconds || seconds[0] >= limit.stop_seconds) {
        return true;
    }
    int lead = 0;
    for (size_t i = 0; i < count; i++) {
        lead += seconds[i] < limit.seconds ? 1 : -1;
    }
    return ABS(lead) >= 2 || count == MOST_RUNS;
}

void cpu_time_widen(CpuTime *time, CpuTime other) {
    time->least_seconds = fmin(time->least_seconds, other.least_seconds);
    time->most_seconds = fmax(time->most_seconds, other.most_seconds);
    time->any_cut_off |= other.any_cut_off;
}

static int quickest_first(const void *one, const void *other) {
    return smaller_first(((const Trial *)one)->time.seconds, ((const Trial *)other)->time.seconds);
}

/* With an even number of runs, the slower of the two in the middle counts as the median. */
void trial_of_median(Trial *runs, size_t count, Trial *trial) {
    qsort(runs, count, sizeof *runs, quickest_first);
    Trial *chosen = &runs[count / 2];
    CpuTime time = chosen->time;
    for (size_t i = 0; i < count; i++) {
        cpu_time_widen(&time, runs[i].time);
        if (!trial_has_fault(chosen) && trial_has_fault(&runs[i])) {
            chosen = &runs[i];
        }
    }
    trial_move(trial, chosen);
    trial->time = time;
    for (size_t i = 0; i < count; i++) {
        trial_clear(&runs[i]);
    }
}

bool time_limit_run(const Task *task, const Subject *subject, const Test *test, TimeLimit limit,
                    Trial *trial, GError **error) {
    Trial runs[MOST_RUNS] = {0};
    double seconds[MOST_RUNS];
    size_t count = 0;
    do {
        if (!trial_run(task, subject, test, limit.stop_seconds, &runs[count], error)) {
            while (count > 0) {
                trial_clear(&runs[--count]);
            }
            return false;
        }
        seconds[count] = runs[count].time.seconds;
    } while (!time_limit_is_decided(limit, seconds, ++count));

    trial_of_median(runs, count, trial);
    if (trial_waited(trial)) {
        trial->outcome.kind = OUTCOME_ENDLESS;
    } else if (outcome_ok(&trial->outcome) && trial->time.seconds >= limit.seconds) {
        trial->outcome = outcome_new(OUTCOME_TOO_SLOW, "it took %s of CPU time",
                                     format_time(trial->time.seconds * 1e9).text);
    }
    return true;
}
