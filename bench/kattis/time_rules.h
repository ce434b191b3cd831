/* A package's time limit: the one that it states, or else the rule by which the limit is derived
 * from its submissions. expectation.h says which submissions those are. Times are in seconds. */
#pragma once

#include "bench/kattis/tree.h"

typedef struct {
    double stated;          /* or NAN */
    double accepted_factor; /* the limit is at least this times the slowest lower bound */
    double too_slow_factor; /* a submission that is too slow takes at least this times the limit */
    double resolution;      /* a derived limit is rounded up to a multiple of this */
} TimeRules;

/* `limits` is that key of problem.yaml, or NULL. */
bool time_rules_read(TimeRules *time, Tree *tree, const Node *limits, bool is_legacy,
                     GError **error);

/* `slowest` is the longest that any submission with LIMIT_LOWER_BOUND takes on a case. */
double time_rules_derive_limit(const TimeRules *time, double slowest);
