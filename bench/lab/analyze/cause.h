/* Which counts account for the gap between two contestants' times. */
#pragma once

#include "bench/lab/analyze/results.h"

enum { MOST_CAUSES = 2 };

typedef struct {
    Figure figures[MOST_CAUSES]; /* the one that accounts for the most comes first */
    guint count;                 /* 0 if the counts do not account for half of the gap */
} Cause;

/* Both must have counts, and the loser takes `ratio` times as long as the winner. */
Cause cause_find(const ContestantResult *loser, const ContestantResult *winner, double ratio);
