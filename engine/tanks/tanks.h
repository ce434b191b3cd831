/* tanks: BOJ 23291. docs/problems.md has the rules.
 *
 * Snapshot: the width of the pile, then its rows from the top down, with TANKS_NO_TANK in the
 * gaps. Between rounds the pile is one row. */
#pragma once

#include "engine/problem.h"

enum {
    TANKS_JUDGE_FISH = 10000,
    TANKS_MAX_FISH = 1000000000,
    TANKS_FLOW_DIVISOR = 5, /* difference / 5 fish move between two tanks that touch */
};

#define TANKS_NO_TANK UINT32_MAX

typedef struct {
    Instance base; /* size: the tanks; steps: K, the difference at which the rounds end */
    uint32_t *fish;
} TanksInstance;

extern const Problem tanks_problem;
extern const Family tanks_families[];
extern const struct Drawing tanks_drawing;

static inline const TanksInstance *as_tanks(const Instance *instance) {
    return (const TanksInstance *)instance;
}

/* A row of empty tanks. NULL without memory. */
TanksInstance *tanks_new(uint32_t count, uint32_t tolerance);

Instance *tanks_sample(SampleScale scale, Random *random);
Instance *tanks_copy(const Instance *instance);
void tanks_mutate(Instance *copy, Random *random);
Edit tanks_shrink(Instance *copy, uint32_t edit);
