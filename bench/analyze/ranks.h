/* Ranks, with ties, for the contestants of a compared case. */
#pragma once

#include "bench/analyze/results.h"

/* Contestants that are shown to differ still tie up to this, because one build of a program can be
 * a few percent off by where its code happens to lie. */
enum { TIE_PERCENT = 5 };

typedef struct {
    guint number; /* from 1, shared by a tie; 0 for none */
    bool tied;
} Rank;

/* A new array, in the order of the case's contestants. */
Rank *ranks_give(const CaseResult *case_result);
