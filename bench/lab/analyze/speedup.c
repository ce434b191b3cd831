#include "bench/lab/analyze/speedup.h"

#include <math.h>

const Speedup speedup_none = {
    .ratio = {NAN, NAN, NAN}, .ratio_of_medians = NAN, .verdict = VERDICT_NONE};

/* A difference is decided once its interval is narrow enough to quote. In logarithms, both ends
 * must be within a third of the difference from its middle, and also within this bound, which is
 * under 10%. An interval that is no wider than the margin allows is always narrow enough. */
static const double WIDEST_REACH = 0.095;

/* The machine's own hiccups move a ratio of means by a few percent. So the means disagree with the
 * medians only if they lie further than this outside the medians' interval. */
static const double MEANS_SLACK = 0.05;

/* The same code never runs at quite the same speed in two processes. So a difference below half the
 * margin is not called faster or slower, even if its interval leaves out a ratio of 1. With more
 * rounds, such a pair ends as "same". */
Speedup speedup_from_logs(Estimate logs, double margin) {
    const double bound = log1p(margin / 100);
    Speedup speedup = {.ratio = {exp(logs.middle), exp(logs.low), exp(logs.high)},
                       .verdict = VERDICT_INCONCLUSIVE};
    if (logs.low >= -bound && logs.high <= bound) {
        speedup.verdict = VERDICT_SAME;
        speedup.decided = true;
    } else if ((logs.low > 0 || logs.high < 0) && !(fabs(logs.middle) < bound / 2)) {
        speedup.verdict = logs.low > 0 ? VERDICT_FASTER : VERDICT_SLOWER;
        const double reach = fmax(logs.high - logs.middle, logs.middle - logs.low);
        speedup.decided = (logs.high - logs.low) / 2 <= bound ||
                          reach <= fmin(fabs(logs.middle) / 3, WIDEST_REACH);
    }
    return speedup;
}

/* The logarithm of the speed-up in each round that both were timed in. `means` gets the mean times
 * of those rounds. */
static GArray *paired_logs(const ContestantResult *contestant, const ContestantResult *other,
                           PairSums *means) {
    GArray *logs = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0, j = 0; i < contestant->times->len && j < other->times->len;) {
        const RoundTime *own = contestant_round(contestant, i);
        const RoundTime *others = contestant_round(other, j);
        if (own->round < others->round) {
            i++;
        } else if (own->round > others->round) {
            j++;
        } else {
            const double ratio = log(others->wall_ns / own->wall_ns);
            if (!isnan(ratio)) {
                g_array_append_val(logs, ratio);
                pair_sums_add(means, others->mean_ns, own->mean_ns);
            }
            i++;
            j++;
        }
    }
    return logs;
}

/* Holds the medians' estimate against the means, and corrects it where they disagree. Both are in
 * logarithms. A comparison with NAN is false, so an estimate with no interval stays as it is. */
static Basis reconcile(Estimate *estimate, Estimate means) {
    if (!(means.middle < estimate->low - MEANS_SLACK ||
          means.middle > estimate->high + MEANS_SLACK)) {
        return BASIS_MEDIANS;
    }
    if (means.high < estimate->low || means.low > estimate->high) {
        *estimate = means;
        return BASIS_MEANS;
    }
    estimate->low = fmin(estimate->low, means.middle);
    estimate->high = fmax(estimate->high, means.middle);
    return BASIS_STRETCHED;
}

Speedup speedup_over(const ContestantResult *contestant, const ContestantResult *other) {
    if (contestant->timed_apart || other->timed_apart) {
        Speedup without_verdict = speedup_none;
        without_verdict.ratio.middle = other->median_ns / contestant->median_ns;
        return without_verdict;
    }
    PairSums sums = {0};
    g_autoptr(GArray) paired = paired_logs(contestant, other, &sums);
    if (paired->len == 0) {
        return speedup_none;
    }
    double *logs = (double *)paired->data;
    Estimate estimate = estimate_median(logs, paired->len, contestant->error, contestant->prior);
    const bool is_early = contestant->sequential && isnan(estimate.low);
    if (is_early) {
        estimate = estimate_large_difference(logs, paired->len);
    }
    const double ratio_of_medians = exp(estimate.middle);
    const Estimate means = estimate_ratio_of_means(&sums, contestant->error);
    const Basis basis =
        reconcile(&estimate, (Estimate){log(means.middle), log(means.low), log(means.high)});
    Speedup speedup = speedup_from_logs(estimate, contestant->margin);
    speedup.basis = basis;
    speedup.ratio_of_medians = ratio_of_medians;
    speedup.rounds = paired->len;
    speedup.early = is_early && speedup_has_interval(&speedup);
    speedup.decided &= !is_early;
    return speedup;
}

bool speedup_has_interval(const Speedup *speedup) {
    return !isnan(speedup->ratio.low);
}

double speedup_gap_percent(const Speedup *speedup) {
    return 100 * expm1(fabs(log(speedup->ratio.middle)));
}

bool speedup_within(const Speedup *speedup, double percent) {
    return speedup->ratio.low * (1 + percent / 100) >= 1;
}

bool speedup_slower_by(const Speedup *speedup, double percent) {
    return speedup->ratio.high * (1 + percent / 100) < 1;
}
