/* trees: BOJ 16235. docs/problems.md has the rules.
 *
 * Snapshot: for each cell, row by row, its food, the number of different ages in it, and then
 * an (age, count) pair for each of those, youngest first. */
#pragma once

#include "engine/problem.h"

enum {
    TREES_FIRST_FOOD = 5,
    TREES_SEEDING_AGE = 5, /* a tree seeds at every multiple of this */
    TREES_JUDGE_FEED = 100,
    TREES_JUDGE_AGE = 10,
    TREES_MAX_FEED = 1000,
    TREES_MAX_AGE = 100,
    TREES_MAX_PLANTED = 4194304,
};

enum { TREES_GAUGE_OLDEST, TREES_GAUGE_FOOD };

typedef gridlab_tree Tree;

typedef struct {
    Instance base;  /* size: the field's side; steps: years */
    uint16_t *feed; /* the A of each cell, row by row */
    Tree *trees;    /* in the input's order */
    uint32_t tree_count;
} TreesInstance;

extern const Problem trees_problem;
extern const Family trees_families[];
extern const FamilyParameter trees_parameters[];
extern const struct Drawing trees_drawing;

static inline const TreesInstance *as_trees(const Instance *instance) {
    return (const TreesInstance *)instance;
}

static inline uint32_t tree_cell(const TreesInstance *instance, Tree tree) {
    return tree.row * instance->base.size + tree.column;
}

/* A barren field with no trees yet, and room for `tree_room` of them. NULL without memory. */
TreesInstance *trees_new(uint32_t side, uint32_t years, uint32_t tree_room);

Instance *trees_sample(SampleScale scale, Random *random);
Instance *trees_copy(const Instance *instance);
void trees_mutate(Instance *copy, Random *random);
Edit trees_shrink(Instance *copy, uint32_t edit);
