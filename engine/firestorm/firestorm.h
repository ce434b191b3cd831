/* firestorm: BOJ 20058. docs/problems.md has the rules.
 *
 * Snapshot: the ice of each cell, row by row. */
#pragma once

#include "engine/problem.h"

enum { FIRESTORM_JUDGE_ICE = 100, FIRESTORM_MAX_ICE = 255, FIRESTORM_MAX_ORDER = 14 };

typedef struct {
    Instance base;   /* size: the order, so the board's side is 2^size; steps: casts */
    uint8_t *ice;    /* row by row */
    uint8_t *levels; /* one for each cast */
} FirestormInstance;

extern const Problem firestorm_problem;
extern const Family firestorm_families[];
extern const FamilyParameter firestorm_parameters[];
extern const struct Drawing firestorm_drawing;

static inline const FirestormInstance *as_firestorm(const Instance *instance) {
    return (const FirestormInstance *)instance;
}

static inline uint32_t firestorm_side(const Instance *instance) {
    return 1U << instance->size;
}

/* A board with no ice, whose casts are all of level 0. NULL without memory. */
FirestormInstance *firestorm_new(uint32_t order, uint32_t casts);

Instance *firestorm_sample(SampleScale scale, Random *random);
Instance *firestorm_copy(const Instance *instance);
void firestorm_mutate(Instance *copy, Random *random);
Edit firestorm_shrink(Instance *copy, uint32_t edit);
