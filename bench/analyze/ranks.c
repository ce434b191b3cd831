#include "bench/analyze/ranks.h"

#include "bench/analyze/speedup.h"

/* An interval that is too wide to show a difference excuses no more than this. */
enum { NOISY_TIE_PERCENT = 15 };

/* A tie is a claim, so it needs an interval. */
static bool may_tie(const ContestantResult *one, const ContestantResult *other) {
    const Speedup speedup = speedup_over(one, other);
    const double allowed = verdict_differs(speedup.verdict) ? TIE_PERCENT : NOISY_TIE_PERCENT;
    return speedup_has_interval(&speedup) && speedup_gap_percent(&speedup) <= allowed;
}

/* With each one, and not just the last: small steps would chain the quickest to the slowest. */
static bool ties_with_all(const CaseResult *case_result, guint first, guint index) {
    for (guint above = first; above < index; above++) {
        if (!may_tie(case_contestant(case_result, index), case_contestant(case_result, above))) {
            return false;
        }
    }
    return true;
}

/* The contestants come fastest first, and those without a time last. */
Rank *ranks_give(const CaseResult *case_result) {
    const guint count = case_result->contestants->len;
    Rank *ranks = g_new0(Rank, count);
    guint first = 0; /* of the present rank */
    for (guint i = 0; i < count && case_contestant(case_result, i)->timed; i++) {
        if (!ties_with_all(case_result, first, i)) {
            first = i;
        }
        ranks[i].number = first + 1;
        if (first != i) {
            ranks[i].tied = ranks[first].tied = true;
        }
    }
    return ranks;
}
