/* The ways in which people misread a problem, for `check` to recognize in a program's answers.
 * Each variants/PROBLEM/misreadings.c has one plain simulation, whose rules can be changed. */
#pragma once

#include "engine/problem.h"

/* Whose statement of the problem counts. The variants follow BOJ's. */
typedef enum { RULES_BOJ, RULES_CODETREE, RULES_COUNT } Rules;

/* A set of changes to the rules, one bit each. The problem's own file names the bits. */
typedef uint64_t Changes;
#define CHANGE(bit) ((Changes)1 << (bit))

static inline bool changes_have(Changes changes, uint32_t bit) {
    return (changes & CHANGE(bit)) != 0;
}

enum { MISREADING_WAYS = 4 };

typedef struct {
    const char *mistake;           /* goes after "it", without a full stop */
    const char *rule;              /* the right one, in whole sentences */
    Changes ways[MISREADING_WAYS]; /* of writing the mistake; those not used are 0 */
} Misreading;

/* A rule that the judges state differently. */
typedef struct {
    Changes changes;                /* that make CodeTree's rule of BOJ's; 0 if they agree */
    const char *rules[RULES_COUNT]; /* in whole sentences */
} Difference;

typedef enum { PLAYED_TO_THE_END, PLAYED_WITHOUT_END, PLAYED_NO_MEMORY } Played;

typedef struct {
    const Misreading *misreadings; /* ends with a NULL mistake */
    Difference difference;
    /* For an instance inside the judge's limits. A negative number is in two's complement. It
     * gives up, within about a second, on a run that the changes have made endless. */
    Played (*play)(const Instance *instance, Changes changes, gridlab_answer *answer);
} Catalogue;
