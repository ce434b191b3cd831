/* Searching for the input that maximizes a metric. */
#pragma once

#include "bench/support/instances.h"

/* The metric's value for one input. A large one is given up, with GRIDLAB_DECLINED, after an
 * interrupt or once clock_seconds() passes the deadline. */
gridlab_status metric_measure(const Metric *metric, const Instance *instance, double deadline,
                              uint64_t *value, gridlab_error *error);

typedef struct {
    const Problem *problem;
    const Metric *metric;
    uint32_t size, steps;
    uint64_t seed;
    double seconds;
    uint64_t most_tries;

    /* What hunt_run found. Free `best`. */
    Instance *best;
    uint64_t best_value, best_try, tries;
} Hunt;

/* A copy with from one to `most` small random changes. */
Instance *hunt_mutated(const Instance *instance, uint32_t most, Random *random);

/* Ends after `seconds` or `most_tries`, or on Ctrl-C, which is not a failure. The inputs tried
 * depend only on the seed, so the same number of tries gives the same result. */
bool hunt_run(Hunt *hunt, GError **error);
