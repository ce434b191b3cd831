#include "bench/report/text/findings.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/lab/analyze/best_cases.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/text/conclusion.h"
#include "bench/report/text/consensus_text.h"
#include "bench/report/text/labels.h"
#include "bench/report/text/series_text.h"
#include "bench/report/text/verdict_text.h"

enum { MOST_OF_A_KIND = 12 };
enum { MOST_ON_SLOW_RUNS = 4 };

/* A machine counts as overloaded if the CPU time is less than this share of the wall time. On a
 * quiet machine the share is above 0.95, even for short processes. */
static const double OVERLOADED_SHARE = 0.85;

static void free_finding(gpointer data) {
    Finding *finding = data;
    g_string_free(finding->heading, TRUE);
    g_string_free(finding->body, TRUE);
    g_free(finding);
}

static GPtrArray *findings_new(void) {
    return g_ptr_array_new_with_free_func(free_finding);
}

/* Adds a finding with that heading, and returns its body for the caller to write. */
G_GNUC_PRINTF(2, 3) static GString *findings_add(GPtrArray *list, const char *format, ...) {
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){g_string_new(NULL), g_string_new(NULL)};
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(finding->heading, format, arguments);
    va_end(arguments);
    g_ptr_array_add(list, finding);
    return finding->body;
}

/* Whether the findings from `first` on are too many already, so that more would be cut. */
static bool is_full(const GPtrArray *list, guint first) {
    return list->len - first > MOST_OF_A_KIND;
}

static void cut_short(GPtrArray *list, guint first) {
    if (is_full(list, first)) {
        g_ptr_array_set_size(list, (gint)first + MOST_OF_A_KIND);
        g_string_append(findings_add(list, "%s", ""), "The tables show more results of this kind.");
    }
}

static void add_contestant(GPtrArray *list, const CaseResult *case_result,
                           const ContestantResult *one) {
    const bool user_code = one->role == ROLE_PROGRAM || one->role == ROLE_SOLVER;
    const bool has_speedup = !one->fails_elsewhere && one->speedup.verdict != VERDICT_NONE &&
                             one != case_result->baseline;
    if (status_is_faulty(one->status) || (!one->timed && user_code)) {
        GString *body =
            findings_add(list, "%s has no time on %s.", one->name, case_result->workload);
        g_string_printf(body, "Its status is %s: %s.", status_names[one->status], one->note);
    } else if (one->role == ROLE_AGAINST && verdict_differs(one->change.verdict)) {
        GString *body = findings_add(list, "%s is %s than in the other build.", one->original->name,
                                     verdict_name(one->change.verdict));
        g_string_printf(body, "On %s, it ", case_result->workload);
        speedup_append(&one->change, one->name, body);
        g_string_append_c(body, '.');
    } else if (user_code && has_speedup) {
        GString *body = findings_add(list, "%s on %s.", one->name, case_result->workload);
        g_string_printf(body, "It takes %s, and ", format_time(one->time.middle).text);
        speedup_append(&one->speedup, case_result->baseline->label, body);
        g_string_append_c(body, '.');
    }
}

GPtrArray *findings_of_contestants(const Results *results) {
    GPtrArray *list = findings_new();
    for (guint c = 0; c < results->cases->len && !is_full(list, 0); c++) {
        const CaseResult *case_result = results_case(results, c);
        for (guint i = 0; i < case_result->contestants->len; i++) {
            add_contestant(list, case_result, case_contestant(case_result, i));
        }
    }
    cut_short(list, 0);
    return list;
}

static void add_conclusions(const Results *results, GPtrArray *list) {
    g_autoptr(GPtrArray) all = series_list(results);
    g_autoptr(GPtrArray) questions = question_list(all);
    const guint first = list->len;
    for (guint q = 0; q < questions->len && !is_full(list, first); q++) {
        const Question *question = g_ptr_array_index(questions, q);
        g_autofree char *conclusion = conclusion_in_full(question);
        g_string_append(findings_add(list, "%s", question->text), conclusion);
    }
    cut_short(list, first);
}

/* `told` is the set of cases that an earlier finding is about. They are not described again. */
static void add_fastest(const Results *results, GHashTable *told, GPtrArray *list) {
    g_autoptr(GPtrArray) cases = best_cases_list(results);
    g_autoptr(GPtrArray) sets = input_sets_list(results);
    const guint first = list->len;
    for (guint c = 0; c < cases->len; c++) {
        const CaseResult *case_result = g_ptr_array_index(cases, c);
        if (!g_hash_table_add(told, (gpointer)case_result)) {
            continue;
        }
        g_autofree char *input = case_describe_input(case_result);
        GString *body = findings_add(list, "The fastest at %s.", case_result->problem);
        const InputSet *set = input_set_of(sets, case_result);
        if (set != NULL) {
            g_autofree char *verdict = input_set_in_short(set);
            g_string_printf(body, "%s. ", verdict);
        }
        g_string_append_printf(body, "On %s, ", input);
        lead_append(case_result, body);
        const CaseResult *exception = best_case_exception(results, case_result);
        if (exception != NULL) {
            g_autofree char *other_input = case_describe_input(exception);
            g_string_append_printf(body, " But on %s, ", other_input);
            lead_append(exception, body);
        }
    }
    cut_short(list, first);
}

static void add_series(GPtrArray *list, const Series *series) {
    g_autofree char *timing = case_describe_timing(series_case(series, 0));
    series_append_finding(series, findings_add(list, "%s, %s.", series->name, timing));
}

static bool is_told(const Series *series, GHashTable *told) {
    for (guint i = 0; i < series->cases->len; i++) {
        if (g_hash_table_contains(told, series_case(series, i))) {
            return true;
        }
    }
    return false;
}

/* Adds the sweeps whose winner changes, or else those whose winner does not. The sweeps of a
 * question are left to its answer. */
static void add_sweeps(const Results *results, bool winner_changes, GHashTable *told,
                       GPtrArray *list) {
    g_autoptr(GPtrArray) all = series_list(results);
    const guint first = list->len;
    for (guint s = 0; s < all->len && !is_full(list, first); s++) {
        const Series *series = g_ptr_array_index(all, s);
        if (series->cases->len > 1 && series->winner_changes == winner_changes &&
            *series_case(series, 0)->question == '\0' && !is_told(series, told)) {
            add_series(list, series);
            g_hash_table_add(told, (gpointer)series_case(series, series->cases->len - 1));
        }
    }
    cut_short(list, first);
}

GPtrArray *findings_main(const Results *results) {
    GPtrArray *list = findings_of_contestants(results);
    add_conclusions(results, list);
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    add_sweeps(results, true, told, list);
    add_fastest(results, told, list);
    add_sweeps(results, false, told, list);
    return list;
}

GPtrArray *findings_by_workload(const Results *results) {
    GPtrArray *list = findings_new();
    g_autoptr(GPtrArray) all = series_list(results);
    for (guint s = 0; s < all->len && !is_full(list, 0); s++) {
        const Series *series = g_ptr_array_index(all, s);
        if (*series_case(series, 0)->question == '\0') {
            add_series(list, series);
        }
    }
    cut_short(list, 0);
    return list;
}

/* The mean share of a CPU that the case's contestants got, or NAN if none has that figure. Whole
 * programs and benchmarks are left out, because they may sleep or wait of their own accord. */
static double cpu_share_in(const CaseResult *case_result) {
    double sum = 0;
    guint count = 0;
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        const Role role = one->original != NULL ? one->original->role : one->role;
        if (one->timed && one->shares > 0 && role != ROLE_PROGRAM && role != ROLE_BENCHMARK) {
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
                        "In %u of %u tables the timed code had to wait for a CPU, and got as "
                        "little as %.0f%% of the time. Ratios suffer less from that than times do, "
                        "but threads lose their speed-up.",
                        overloaded, results->cases->len, 100 * lowest);
    }
}

/* The speed-up of the control over its original. They are the same code, so any difference is
 * noise. */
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

/* Whether rare slow runs are worth a remark. An interval that was only widened for them
 * (BASIS_STRETCHED) gets one only if that has left the verdict inconclusive. */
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

/* The first contestant that another tool has timed, or else any from another run than its table's
 * baseline. NULL if there is neither. */
static const ContestantResult *find_unpaired(const Results *results) {
    const ContestantResult *found = NULL;
    for (guint c = 0; c < results->cases->len; c++) {
        for (guint i = 0; i < results_case(results, c)->contestants->len; i++) {
            const ContestantResult *one = case_contestant(results_case(results, c), i);
            if (one->timed_apart) {
                return one;
            }
            found = one->unpaired ? one : found;
        }
    }
    return found;
}

/* Several runs of the same benchmarks are most likely of two builds that the user wants compared.
 */
static void add_unpaired(GPtrArray *list, const Results *results) {
    const ContestantResult *one = find_unpaired(results);
    if (one == NULL) {
        return;
    }
    GString *text = findings_add(list, "Unpaired rows.");
    const bool has_builds = one->role == ROLE_BENCHMARK && results->runs->len > 1;
    if (one->timed_apart || has_builds) {
        g_string_printf(
            text, "They were timed one after another, so they get no verdict. This gives one:\n%s",
            has_builds ? "gridlab diff OLD NEW --gbench" : one->run->command);
    } else {
        g_string_append(text,
                        "They come from another run or machine than their table's baseline, so "
                        "they get no verdict against that baseline. To compare two builds, use "
                        "bench --against.");
    }
}

/* Whether any contestant that has a time was checked in that way. */
static bool has_checked(const Results *results, const char *checked) {
    for (guint c = 0; c < results->cases->len; c++) {
        for (guint i = 0; i < results_case(results, c)->contestants->len; i++) {
            const ContestantResult *one = case_contestant(results_case(results, c), i);
            if (one->timed && strcmp(one->checked, checked) == 0) {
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
    add_unpaired(list, results);
    g_autoptr(GString) runs = g_string_new(NULL);
    const char *heading = consensus_append_runs(results, runs);
    if (heading != NULL) {
        g_string_append(findings_add(list, "%s", heading), runs->str);
    }
    if (has_checked(results, CHECKED_DIFFERENT)) {
        g_string_append(findings_add(list, "The outputs differ."),
                        "The commands may not do the same work.");
    }
    if (has_checked(results, CHECKED_NOTHING)) {
        g_string_append(findings_add(list, "Nothing was checked."), "Any output counted as right.");
    }
    return list;
}

void findings_print(GPtrArray *findings, TextStyle style, GString *out) {
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = g_ptr_array_index(findings, i);
        text_finding(finding->heading->str, finding->body->str, style, out);
    }
    g_ptr_array_unref(findings);
}
