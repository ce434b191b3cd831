/* An input set is the workloads on which the same variants of one problem race with nothing swept,
 * such as a folder's saved files. One geometric mean sums up each variant over all of them. */
#pragma once

#include "bench/lab/analyze/consensus.h"

typedef struct {
    GPtrArray *cases; /* at least two, each the first of its builds; they have one baseline */
    /* Of ContestantResult, from the first case: those that have a time on every input, with the
     * best mean first. There is at least one. */
    GPtrArray *ranked;
    bool has_bytes; /* each input is a file, whose bytes the work goes through */
} InputSet;

/* Returns an array of InputSet. The compared results must outlive it. */
GPtrArray *input_sets_list(const Results *results);

/* The set of that list that has the case; or NULL. */
const InputSet *input_set_of(const GPtrArray *sets, const CaseResult *case_result);

static inline const CaseResult *input_set_case(const InputSet *set, guint index) {
    return g_ptr_array_index(set->cases, index);
}

static inline const ContestantResult *input_set_ranked(const InputSet *set, guint index) {
    return g_ptr_array_index(set->ranked, index);
}

/* A contestant's speed on one input: its bytes per second, or without bytes its speed-up over the
 * baseline. NAN if it has no time in the setup with that label. */
double input_set_speed(const InputSet *set, guint index, const char *name, const char *setup);

/* The geometric mean of those speeds. */
double input_set_mean(const InputSet *set, const char *name, const char *setup);

/* The ratios of two contestants' means, over the setups. */
Span input_set_span(const InputSet *set, const char *name, const char *rival);

/* The number of inputs on which it is the winner. */
guint input_set_wins(const InputSet *set, const char *name);

/* Whether the first of the ranked has the best mean in every setup. */
bool input_set_has_one_best(const InputSet *set);
