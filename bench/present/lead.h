/* Who is ahead in a case, as far as the intervals show. */
#pragma once

#include "bench/analyze/compare.h"

enum { MOST_TIED = 8 };

/* The quickest, and all that it is not shown to beat. A winner is a tie of one that has a rival. */
typedef struct {
    const ContestantResult *tied[MOST_TIED];
    guint tie_count; /* 0 if nothing has a time */
    const ContestantResult *runner_up;
    Speedup margin; /* of the quickest over the runner-up */
} Lead;

Lead lead_of(const CaseResult *case_result);

static inline bool lead_has_winner(const Lead *lead) {
    return lead->tie_count == 1 && lead->runner_up != NULL;
}

/* Of all that tie, as in "plan and simd". */
void lead_append_names(const Lead *lead, GString *text);

/* Such as "plan wins: it takes 2 ms, and is 40× as fast as grid (95% interval 38 to 41)." */
void lead_append(const CaseResult *case_result, GString *text);

void append_interval(const Speedup *speedup, GString *text);
