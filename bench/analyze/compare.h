/* Times, speed-ups and verdicts. */
#pragma once

#include "bench/analyze/results.h"

/* With a `baseline`, cases that lack it are dropped; NULL or "baseline" is each case's own. */
bool results_compare(Results *results, const char *baseline, GError **error);

/* The same for one case, which may gain rows and be compared again. `known` may be NULL if the
 * case names its baseline. */
bool case_compare(CaseResult *case_result, const char *baseline, KnownVariant *known,
                  GError **error);

/* Pairs the rounds that two contestants of one run share. */
Speedup speedup_over(const ContestantResult *contestant, const ContestantResult *other);

/* The times of a timed contestant's rounds, in rising order. Of more than `most`, which is at least
 * 2, it has that many at even ranks from the first to the last. */
GArray *contestant_spread(const ContestantResult *contestant, guint most);

/* The verdict for an estimate of a speed-up's logarithm. `margin` is in percent, or NAN. */
Speedup speedup_from_logs(Estimate logs, double margin);

const char *verdict_name(Verdict verdict);

static inline bool verdict_differs(Verdict verdict) {
    return verdict == VERDICT_FASTER || verdict == VERDICT_SLOWER;
}

/* Whether the whole interval lies beyond `percent` more time. */
bool speedup_slower_by(const Speedup *speedup, double percent);
