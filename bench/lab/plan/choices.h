/* How the command line narrows and widens a suite. */
#pragma once

#include "bench/core/subject/subject.h"
#include "bench/lab/plan/suite.h"

/* Whom the user's own code meets. */
typedef enum {
    MATCH_WITH_VARIANTS, /* the suite's contestants */
    MATCH_IN_PAIRS,      /* the first meets only the second, the third the fourth, and so on */
    MATCH_EACH_OTHER,    /* only each other */
    MATCH_IN_SEQUENCE,   /* the same, as a ladder */
} Matching;

typedef struct {
    uint32_t number, count; /* the number is from 1 */
} Shard;

/* NULL or 0 leaves the choice to the suite. */
typedef struct {
    const Task *task;
    GStrv variants;
    const char *timer;
    bool both_timers, takes_counts;
    Matching matching;
    GPtrArray *user_code; /* of Subject; never NULL */
    GPtrArray *against;   /* of Build; never NULL */
    VariantDefaults defaults;
    Stopping stopping;
    uint32_t seed;
    Shard shard;
    double budget_seconds;
} Choices;

/* These leave everything to the suite. */
Choices choices_new(void);
void choices_clear(Choices *choices);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choices, choices_clear)
