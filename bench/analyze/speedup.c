#include "bench/analyze/speedup.h"

#include <math.h>

const Speedup speedup_none = {.ratio = {NAN, NAN, NAN}, .verdict = VERDICT_NONE};

/* A difference is worth quoting once its interval reaches no further from it, on average, than a
 * quarter of its size and this much, or than the margin. */
static const double WIDEST_REACH = 0.05;

/* Equal code is never quite equal in two processes. So a difference below half the margin is not
 * named, even where its interval leaves out 1: with more rounds it ends as the same. */
Speedup speedup_from_logs(Estimate logs, double margin) {
    const double bound = log1p(margin / 100);
    Speedup speedup = {.ratio = {exp(logs.middle), exp(logs.low), exp(logs.high)},
                       .verdict = VERDICT_INCONCLUSIVE};
    if (logs.low >= -bound && logs.high <= bound) {
        speedup.verdict = VERDICT_SAME;
        speedup.decided = true;
    } else if ((logs.low > 0 || logs.high < 0) && !(fabs(logs.middle) < bound / 2)) {
        speedup.verdict = logs.low > 0 ? VERDICT_FASTER : VERDICT_SLOWER;
        speedup.decided =
            (logs.high - logs.low) / 2 <= fmax(bound, fmin(fabs(logs.middle) / 4, WIDEST_REACH));
    }
    return speedup;
}

/* The logarithm of the speed-up in each round that both were timed in. */
static GArray *paired_logs(const ContestantResult *contestant, const ContestantResult *other) {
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
            }
            i++;
            j++;
        }
    }
    return logs;
}

Speedup speedup_over(const ContestantResult *contestant, const ContestantResult *other) {
    g_autoptr(GArray) paired = paired_logs(contestant, other);
    if (paired->len == 0) {
        return speedup_none;
    }
    double *logs = (double *)paired->data;
    Estimate estimate =
        estimate_median(logs, paired->len, contestant->error, contestant->sequential);
    const bool is_early = contestant->sequential && isnan(estimate.low);
    if (is_early) {
        estimate = estimate_large_difference(logs, paired->len);
    }
    Speedup speedup = speedup_from_logs(estimate, contestant->margin);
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

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {"", "baseline", "faster", "slower", "same", "inconclusive"};
    return names[verdict];
}

bool speedup_slower_by(const Speedup *speedup, double percent) {
    return speedup->ratio.high * (1 + percent / 100) < 1;
}
