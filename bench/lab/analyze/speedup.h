/* Deciding the verdict between two contestants, from the rounds that they share.
 * report/text/verdict_text.h puts it into words. */
#pragma once

#include "bench/lab/analyze/results.h"

/* The speed-up of two contestants that share no timed round. */
extern const Speedup speedup_none;

/* Both must be of one run, and of a compared case. Two that were timed apart get only the ratio
 * of their medians, without an interval or a verdict. */
Speedup speedup_over(const ContestantResult *contestant, const ContestantResult *other);

/* The verdict for an estimate of a speed-up's logarithm. `margin` is in percent, or NAN. */
Speedup speedup_from_logs(Estimate logs, double margin);

bool speedup_has_interval(const Speedup *speedup);

/* How much longer the slower of the two takes. */
double speedup_gap_percent(const Speedup *speedup);

/* Whether the contestant is shown to take over `percent` longer than the other, and whether it is
 * shown to take at most that much longer. Both are false while the interval includes that limit. */
bool speedup_slower_by(const Speedup *speedup, double percent);
bool speedup_within(const Speedup *speedup, double percent);

static inline bool verdict_differs(Verdict verdict) {
    return verdict == VERDICT_FASTER || verdict == VERDICT_SLOWER;
}
