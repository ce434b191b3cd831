/* A case is one workload at one size, under one timer and phase. Its contestants share their
 * rounds. */
#pragma once

#include "bench/plan/suite.h"
#include "bench/subject/subject.h"

typedef struct Contestant {
    char *name; /* in the results */
    Role role;
    Subject *subject;
    const struct Contestant *original; /* a twin's; for a ladder's rung, the one before */
} Contestant;

typedef struct {
    const Workload *workload;
    int64_t size;
    char *name;
    Timer timer;
    Phase phase;
    GPtrArray *contestants; /* the baseline first, and an original before its twins */
    double budget_seconds;
    Stopping stopping;
    bool takes_counts;
    guint pair; /* under MATCH_IN_PAIRS: which one */
} Case;

/* Whom the user's own code meets. */
typedef enum {
    MATCH_WITH_VARIANTS, /* the suite's contestants */
    MATCH_IN_PAIRS,      /* the first meets only the second, the third the fourth, and so on */
    MATCH_EACH_OTHER,    /* only each other */
    MATCH_IN_SEQUENCE,   /* the same, as a ladder */
} Matching;

/* What the command line asks for. NULL or 0 leaves the choice to the suite. */
typedef struct {
    const Problem *problem;
    GStrv variants;
    const char *timer;
    bool both_timers, takes_counts;
    Matching matching;
    GPtrArray *own_code; /* of Subject; never NULL */
    GPtrArray *against;  /* of Build; never NULL */
    VariantDefaults defaults;
    Stopping stopping;
    uint32_t seed;
    uint32_t shard, shards; /* from 1 */
    double budget_seconds;
} Choices;

static inline const Contestant *case_member(const Case *bench_case, guint index) {
    return g_ptr_array_index(bench_case->contestants, index);
}
