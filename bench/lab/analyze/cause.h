/* Which counts account for the gap between two contestants' times. */
#pragma once

#include "bench/lab/analyze/results.h"

enum { MOST_CAUSES = 2 };

typedef struct {
    Figure figures[MOST_CAUSES]; /* the one that accounts for the most comes first */
    guint count;                 /* 0 if the counts do not account for half of the gap */
} Cause;

/* About how many instructions take as long as one of these events. 0 for a figure that is no event
 * with a cost of its own: an allocation's instructions are counted already, and a peak takes no
 * time. */
double cause_weight(Figure figure);

/* Both must have counts, and the loser takes `ratio` times as long as the winner. */
Cause cause_find(const ContestantResult *loser, const ContestantResult *winner, double ratio);
