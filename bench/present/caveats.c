/* findings_caveats: how far the figures can be trusted. */
#include <math.h>

#include "bench/analyze/compare.h"
#include "bench/present/findings.h"

/* CPU time over wall time. On a quiet machine it is above 0.95, even for short processes. */
static const double OVERLOADED_SHARE = 0.85;

/* A user's program may wait of its own accord, so only gridlab's own code tells. */
static void add_overload(GPtrArray *list, const Results *results) {
    guint overloaded = 0;
    double lowest = 1;
    for (guint c = 0; c < results->cases->len; c++) {
        const CaseResult *case_result = results_case(results, c);
        double cpu = 0;
        double wall = 0;
        for (guint i = 0; i < case_result->contestants->len; i++) {
            const ContestantResult *one = case_contestant(case_result, i);
            const Role role = one->original != NULL ? one->original->role : one->role;
            if (one->timed && one->shares > 0 && role != ROLE_PROGRAM) {
                cpu += one->cpu_share;
                wall++;
            }
        }
        overloaded += cpu < OVERLOADED_SHARE * wall;
        lowest = fmin(lowest, cpu / wall);
    }
    if (overloaded > 0) {
        g_string_printf(findings_add(list, "The machine was overloaded."),
                        "In %u of %u tables the contestants had to wait for a CPU, and got as "
                        "little as %.0f%% of the time. Ratios suffer less from that than times do.",
                        overloaded, results->cases->len, 100 * lowest);
    }
}

GPtrArray *findings_caveats(const Results *results) {
    GPtrArray *list = findings_new();
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(double));
    guint called_different = 0;
    bool unpaired = false;
    for (guint t = 0; t < results->cases->len; t++) {
        const CaseResult *case_result = results_case(results, t);
        for (guint e = 0; e < case_result->contestants->len; e++) {
            const ContestantResult *contestant = case_contestant(case_result, e);
            unpaired |= contestant->unpaired;
            if (contestant->role == ROLE_CONTROL && contestant->speedup.verdict != VERDICT_NONE &&
                contestant->original == case_result->baseline) {
                const double gap = 100 * expm1(fabs(log(contestant->speedup.ratio.middle)));
                g_array_append_val(gaps, gap);
                called_different += verdict_differs(contestant->speedup.verdict);
            }
        }
    }
    if (gaps->len > 0) {
        const double typical = median((double *)gaps->data, gaps->len);
        GString *text = findings_add(list, "Noise.");
        g_string_append(text, "The control is the baseline run a second time. ");
        g_string_append_printf(text, "The two differ by %.1f%%", typical);
        if (gaps->len > 1) {
            g_string_append_printf(text,
                                   " in the median table and by %.1f%% at most, and are called "
                                   "different in %u of %u tables",
                                   g_array_index(gaps, double, gaps->len - 1), called_different,
                                   gaps->len);
        }
        g_string_append_c(text, '.');
    }
    add_overload(list, results);
    if (unpaired) {
        g_string_append(findings_add(list, "Unpaired rows."),
                        "They come from another run or machine than their table's baseline, so "
                        "they get no verdict. To compare two builds, use bench --against.");
    }
    return list;
}
