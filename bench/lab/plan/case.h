/* A case is one point of a workload's sweep, under one timer and phase. Its contestants share their
 * rounds. */
#pragma once

#include "bench/lab/plan/choices.h"
#include "bench/lab/plan/sweep.h"

typedef struct Contestant {
    char *name; /* in the results */
    Role role;
    Subject *subject;
    const struct Contestant *original; /* a twin's; for a ladder's rung, the one before */
    const char *benchmark; /* the one that it times, if its subject is a suite of them; or NULL */
} Contestant;

typedef struct {
    const Workload *workload;
    SweepPoint point;
    char *name;
    Timer timer;
    Phase phase;
    GPtrArray *contestants; /* the baseline first, and an original before its twins */
    double budget_seconds;
    bool scales_budget; /* as in Workload */
    Stopping stopping;
    bool takes_counts;
    Matching matching; /* in a sequence, its contestants are commits, the oldest first */
    guint pair;        /* under MATCH_IN_PAIRS: which one */
} Case;

static inline const Contestant *case_member(const Case *bench_case, guint index) {
    return g_ptr_array_index(bench_case->contestants, index);
}
