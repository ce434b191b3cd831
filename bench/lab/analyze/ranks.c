#include "bench/lab/analyze/ranks.h"

#include "bench/lab/analyze/speedup.h"

/* If the interval is too wide to show any difference, two contestants still share a rank only if
 * their estimates are within this many percent. */
enum { NOISY_TIE_PERCENT = 15 };

/* To share a rank is to claim that two are close, so a pair without an interval never shares
 * one. */
static Sharing sharing_of_pair(const ContestantResult *one, const ContestantResult *other) {
    const Speedup speedup = speedup_over(one, other);
    const double allowed = verdict_differs(speedup.verdict) ? TIE_PERCENT : NOISY_TIE_PERCENT;
    if (!speedup_has_interval(&speedup) || speedup_gap_percent(&speedup) > allowed) {
        return SHARING_NONE;
    }
    const double widest = fmax(speedup.ratio.high, 1 / speedup.ratio.low);
    return widest <= 1 + TIE_PERCENT / 100.0 ? SHARING_TIE : SHARING_UNCLEAR;
}

/* How the contestant at `index` would share the rank of those from `first` up to it. It is held
 * against each of them, since small steps would otherwise chain the quickest to the slowest. */
static Sharing sharing_with_all(const CaseResult *case_result, guint first, guint index) {
    Sharing weakest = SHARING_NONE;
    for (guint above = first; above < index; above++) {
        const Sharing sharing = sharing_of_pair(case_contestant(case_result, index),
                                                case_contestant(case_result, above));
        if (sharing == SHARING_NONE) {
            return SHARING_NONE;
        }
        weakest = MAX(weakest, sharing);
    }
    return weakest;
}

/* The contestants come fastest first, and those without a time last. */
Rank *ranks_give(const CaseResult *case_result) {
    const guint count = case_result->contestants->len;
    Rank *ranks = g_new0(Rank, count);
    guint first = 0; /* of the present rank */
    for (guint i = 0; i < count && case_contestant(case_result, i)->timed; i++) {
        Sharing sharing = sharing_with_all(case_result, first, i);
        if (sharing == SHARING_NONE) {
            first = i;
        }
        sharing = MAX(sharing, ranks[first].sharing);
        for (guint member = first; member <= i; member++) {
            ranks[member] = (Rank){first + 1, sharing};
        }
    }
    return ranks;
}
