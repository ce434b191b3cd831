/* Ranks, with ties, for the contestants of a compared case. */
#pragma once

#include "bench/lab/analyze/results.h"

/* Contestants may share a rank even though they differ by up to this many percent. One build of a
 * program can be a few percent faster or slower just by where its code happens to lie. */
enum { TIE_PERCENT = 5 };

typedef enum {
    SHARING_NONE,
    SHARING_TIE,     /* it is shown to be within TIE_PERCENT of all who share its rank */
    SHARING_UNCLEAR, /* it is close to them, and the rounds show neither a tie nor a wider gap */
} Sharing;

typedef struct {
    guint number; /* from 1; 0 for none */
    Sharing sharing;
} Rank;

/* A new array, in the order of the case's contestants. */
Rank *ranks_give(const CaseResult *case_result);
