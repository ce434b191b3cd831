/* findings_caveats: how far the figures can be trusted. */
#include <math.h>

#include "bench/core/base/format.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/text/findings.h"

enum { MOST_ON_SLOW_RUNS = 4 };

/* CPU time over wall time. On a quiet machine it is above 0.95, even for short processes. */
static const double OVERLOADED_SHARE = 0.85;

/* The contestants' mean share of a CPU; NAN if none tells. A user's program may wait of its own
 * accord, so only gridlab's own code does. */
static double cpu_share_in(const CaseResult *case_result) {
    double sum = 0;
    guint count = 0;
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        const Role role = one->original != NULL ? one->original->role : one->role;
        if (one->timed && one->shares > 0 && role != ROLE_PROGRAM) {
            sum += one->cpu_share;
            count++;
        }
    }
    return count > 0 ? sum / count : NAN;
}

static void add_overload(GPtrArray *list, const Results *results) {
    guint overloaded = 0;
    double lowest = 1;
    for (guint c = 0; c < results->cases->len; c++) {
        const double share = cpu_share_in(results_case(results, c));
        if (share < OVERLOADED_SHARE) {
            overloaded++;
            lowest = fmin(lowest, share);
        }
    }
    if (overloaded > 0) {
        g_string_printf(findings_add(list, "The machine was overloaded."),
                        "In %u of %u tables the contestants had to wait for a CPU, and got as "
                        "little as %.0f%% of the time. Ratios suffer less from that than times do, "
                        "but threads lose their speed-up.",
                        overloaded, results->cases->len, 100 * lowest);
    }
}

/* The control against its original, whichever contestant the table takes for its baseline. */
static Speedup noise_in(const CaseResult *case_result) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (one->role == ROLE_CONTROL && one->timed && !one->unpaired && one->original != NULL &&
            one->original->timed) {
            return speedup_over(one, one->original);
        }
    }
    return speedup_none;
}

static void add_noise(GPtrArray *list, const Results *results) {
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(double));
    guint called_different = 0;
    for (guint c = 0; c < results->cases->len; c++) {
        const Speedup noise = noise_in(results_case(results, c));
        if (noise.verdict != VERDICT_NONE) {
            const double gap = speedup_gap_percent(&noise);
            g_array_append_val(gaps, gap);
        }
        if (verdict_differs(noise.verdict)) {
            called_different++;
        }
    }
    if (gaps->len == 0) {
        return;
    }
    GString *text = findings_add(list, "Noise.");
    g_string_printf(text,
                    "The baseline also ran a second time, as a control. The two differ by %.1f%%",
                    median((double *)gaps->data, gaps->len));
    if (gaps->len > 1) {
        const double widest =
            g_array_index(gaps, double, gaps->len - 1); /* median has sorted them */
        g_string_append_printf(text,
                               " in the median table and by %.1f%% at most, and are called "
                               "different in %u of %u tables",
                               widest, called_different, gaps->len);
    } else if (called_different > 0) {
        g_string_append(text, ", and are called different");
    }
    g_string_append_c(text, '.');
}

/* A stretched interval is worth a remark only if it has cost the verdict. */
static bool hinges_on_slow_runs(const Speedup *speedup) {
    return speedup->basis == BASIS_MEANS ||
           (speedup->basis == BASIS_STRETCHED && speedup->verdict == VERDICT_INCONCLUSIVE);
}

static void append_runs(const ContestantResult *one, GString *text) {
    g_string_append_printf(text, " %s has a median of %s, a mean of %s and a slowest run of %s.",
                           one->label, format_time(one->median_ns).text,
                           format_time(one->mean_ns).text, format_time(one->slowest_ns).text);
}

static void add_slow_runs(GPtrArray *list, const CaseResult *case_result,
                          const ContestantResult *one, const ContestantResult *rival,
                          const Speedup *speedup) {
    if (!hinges_on_slow_runs(speedup) || list->len >= MOST_ON_SLOW_RUNS) {
        return;
    }
    GString *text = findings_add(list, "Rare slow runs on %s.", case_result->workload);
    g_string_append(text, speedup->basis == BASIS_MEANS
                              ? "The medians hide them, so the verdict goes by the means."
                              : "The means disagree with the medians, and the rounds are too few "
                                "to tell whether the code or the machine is the cause.");
    append_runs(one, text);
    append_runs(rival, text);
}

static void add_all_slow_runs(GPtrArray *list, const Results *results) {
    for (guint c = 0; c < results->cases->len; c++) {
        const CaseResult *case_result = results_case(results, c);
        for (guint i = 0; i < case_result->contestants->len; i++) {
            const ContestantResult *one = case_contestant(case_result, i);
            if (!contestant_is_yardstick(one)) {
                add_slow_runs(list, case_result, one, one->baseline, &one->own_speedup);
            } else if (one->role == ROLE_AGAINST) {
                add_slow_runs(list, case_result, one->original, one, &one->change);
            }
        }
    }
}

static bool has_unpaired(const Results *results) {
    for (guint c = 0; c < results->cases->len; c++) {
        for (guint i = 0; i < results_case(results, c)->contestants->len; i++) {
            if (case_contestant(results_case(results, c), i)->unpaired) {
                return true;
            }
        }
    }
    return false;
}

GPtrArray *findings_caveats(const Results *results) {
    GPtrArray *list = findings_new();
    add_all_slow_runs(list, results);
    add_noise(list, results);
    add_overload(list, results);
    if (has_unpaired(results)) {
        g_string_append(findings_add(list, "Unpaired rows."),
                        "They come from another run or machine than their table's baseline, so "
                        "they get no verdict. To compare two builds, use bench --against.");
    }
    return list;
}
