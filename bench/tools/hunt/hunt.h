/* Searching for the input that maximizes a metric. */
#pragma once

#include "bench/core/base/instances.h"
#include "bench/lab/plan/suite.h"

typedef struct {
    const Task *task;
    const Metric *metric;
    uint32_t size, steps; /* in a folder, a size of 0 stands for each workload's largest */
    const Suite *suite;   /* a folder's, with only the workloads to search */
    uint64_t seed;
    double seconds;
    uint64_t most_tries;

    /* In a package. The lists are of TestCase, the slowest first. */
    GPtrArray *cases;
    GPtrArray *origins; /* those whose commands can be changed */
    bool may_change_numbers;

    /* What the search found. */
    Input *best;
    char *best_command; /* in a package, if that input is none of its cases; else NULL */
    uint64_t best_value, best_try, tries;
} Hunt;

void hunt_clear(Hunt *hunt);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Hunt, hunt_clear)

/* How many the problem has; at least one. */
uint32_t hunt_families(const Hunt *hunt);

/* A copy with from one to `most` small random changes. */
Instance *hunt_mutated(const Instance *instance, uint32_t most, Random *random);

/* Ends after `seconds` or `most_tries`, or on Ctrl-C, which is not a failure. The inputs tried
 * depend only on the seed, so the same number of tries gives the same result. */
bool hunt_run(Hunt *hunt, GError **error);
