/* Your own solver, as one function that gridlab checks, times and explains.
 *
 * Define one of the three functions below. It writes the numbers that the judge expects into
 * `answer->values`, and returns 0. It leaves the input as it is, and keeps nothing between calls.
 * The structs may grow at the end. */
#ifndef GRIDLAB_SOLVER_H
#define GRIDLAB_SOLVER_H

#include "gridlab.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GRIDLAB_SOLVER_VERSION 1

/* gridlab refuses a library whose version it does not know. One without this symbol, as from
 * another language, counts as version 1. */
#ifndef GRIDLAB_SOLVER_TYPES_ONLY
/* NOLINTNEXTLINE(misc-definitions-in-headers): it is weak, so any number of files may have it */
GRIDLAB_API __attribute__((weak)) uint32_t gridlab_solver_version = GRIDLAB_SOLVER_VERSION;
#endif

typedef struct gridlab_tree {
    uint16_t row, column; /* from 0 */
    uint16_t age;
} gridlab_tree;

typedef struct gridlab_trees {
    uint32_t side, years, tree_count;
    const uint16_t *feed; /* side * side, row by row */
    const gridlab_tree *trees;
} gridlab_trees;

typedef struct gridlab_firestorm {
    uint32_t side, casts;  /* the side is 2^N */
    const uint8_t *ice;    /* side * side, row by row */
    const uint8_t *levels; /* one for each cast */
} gridlab_firestorm;

typedef struct gridlab_tanks {
    uint32_t count, tolerance;
    const uint32_t *fish;
} gridlab_tanks;

/* The living trees. */
GRIDLAB_API int gridlab_solve_trees(const gridlab_trees *input, gridlab_answer *answer);

/* The total ice, and the cells of the largest blob. */
GRIDLAB_API int gridlab_solve_firestorm(const gridlab_firestorm *input, gridlab_answer *answer);

/* The rounds. */
GRIDLAB_API int gridlab_solve_tanks(const gridlab_tanks *input, gridlab_answer *answer);

#ifdef __cplusplus
}
#endif

#endif
