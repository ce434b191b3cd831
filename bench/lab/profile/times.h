/* Where a solve spends its time, from samples of the real run. The solve is repeated for about
 * a second, and meets its input as new each time. */
#pragma once

#include "bench/core/subject/subject.h"
#include "bench/lab/profile/callers.h"
#include "bench/lab/profile/loop.h"

/* Start from `Times times = {0}`. */
typedef struct {
    double solve_ns;  /* from a run that is not sampled */
    Profile *profile; /* its costs are in proportion to time, with a row for waiting; or NULL */
    Callers *callers; /* with the same costs; NULL if there is no profile */
    uint64_t samples; /* the number of samples that the profile rests on */
    double waiting_percent;
    char *note; /* why there is no profile */
    Loop *loop; /* or NULL */
} Times;

void times_clear(Times *times);

/* Times and samples a subject that has already solved this input rightly. */
bool times_take(const Subject *subject, Phase phase, const char *path, bool with_loop, Times *times,
                GError **error);

/* Repeats the solve for that long and takes no samples, so that an outside profiler can watch
 * it. */
bool times_only_run(const Subject *subject, Phase phase, const char *path, double seconds,
                    GError **error);
