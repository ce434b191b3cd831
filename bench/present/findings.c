#include "bench/present/findings.h"

#include <math.h>

#include "bench/analyze/compare.h"
#include "bench/analyze/series.h"
#include "bench/present/tables.h"
#include "bench/support/format.h"

enum { MOST_OF_A_KIND = 12 };

/* CPU time over wall time. On a quiet machine it is above 0.95, even for short processes. */
static const double OVERLOADED_SHARE = 0.85;

/* The quickest contestant of a table, against the baseline or, if it is that, the next one. */
typedef struct {
    const ContestantResult *winner, *rival;
    Speedup lead;
} Lead;

/* `fastest` is another variant under a second name, which its note gives. */
static bool is_second_name(const CaseResult *case_result, const ContestantResult *contestant) {
    for (guint e = 0; strcmp(contestant->name, "fastest") == 0 && e < case_result->contestants->len;
         e++) {
        if (case_contestant(case_result, e)->name == contestant->note &&
            contestant_competes(case_contestant(case_result, e))) {
            return true;
        }
    }
    return false;
}

static Lead lead_of(const CaseResult *case_result, bool against_next) {
    const ContestantResult *first[2] = {NULL};
    for (guint e = 0, found = 0; e < case_result->contestants->len && found < 2; e++) {
        const ContestantResult *contestant = case_contestant(case_result, e);
        if (contestant_competes(contestant) && !is_second_name(case_result, contestant)) {
            first[found++] = contestant;
        }
    }
    Lead outcome = {.winner = first[0]};
    const bool needs_another = outcome.winner == NULL || outcome.winner == case_result->baseline ||
                               is_second_name(case_result, case_result->baseline);
    outcome.rival = against_next || needs_another ? first[1] : case_result->baseline;
    if (outcome.winner != NULL && outcome.rival != NULL) {
        outcome.lead = speedup_over(outcome.winner, outcome.rival);
    }
    return outcome;
}

static void append_interval(GString *text, const Speedup *speedup) {
    if (isnan(speedup->ratio.low)) {
        g_string_append(text, " (too few rounds for an interval)");
    } else {
        g_string_append_printf(text, " (95%% interval %s to %s)",
                               format_number(speedup->ratio.low).text,
                               format_number(speedup->ratio.high).text);
    }
}

static void append_outcome(GString *text, const CaseResult *case_result) {
    const Lead outcome = lead_of(case_result, false);
    g_autofree char *size = case_describe_size(case_result);
    if (outcome.winner == NULL) {
        g_string_append_printf(text, "At %s, nothing has a time.", size);
        return;
    }
    const Formatted time = format_time(outcome.winner->time.middle);
    if (outcome.lead.verdict == VERDICT_NONE) {
        g_string_append_printf(text, "At %s, %s takes %s, and no rival has a time.", size,
                               outcome.winner->name, time.text);
        return;
    }
    const bool wins = outcome.lead.verdict == VERDICT_FASTER;
    g_string_append_printf(
        text,
        wins ? "At %s, %s wins: it takes %s, and is %s× as fast as %s"
             : "At %s, there is no clear winner: %s takes %s, and is %s× as fast as %s",
        size, outcome.winner->name, time.text, format_number(outcome.lead.ratio.middle).text,
        outcome.rival->name);
    append_interval(text, &outcome.lead);
    g_string_append_c(text, '.');
}

/* Only sizes where the winner is clear count, so noise cannot invent a change. */
static void append_crossovers(GString *text, const Series *series) {
    const CaseResult *last = NULL;
    const char *leader = NULL;
    guint clear = 0;
    guint changes = 0;
    for (guint t = 0; t < series->cases->len; t++) {
        const CaseResult *case_result = series_case(series, t);
        const Lead outcome = lead_of(case_result, true);
        if (outcome.lead.verdict != VERDICT_FASTER) {
            continue;
        }
        if (last != NULL && leader != outcome.winner->name && changes++ < MOST_OF_A_KIND) {
            g_string_append_printf(
                text, " The winner changes from %s to %s between %s and %s cells.", leader,
                outcome.winner->name, format_count((uint64_t)last->cells).text,
                format_count((uint64_t)case_result->cells).text);
        }
        last = case_result;
        leader = outcome.winner->name;
        clear++;
    }
    if (changes == 0 && clear > 0) {
        g_string_append_printf(text,
                               " The winner never changes: %s is clearly ahead at %u of the %u "
                               "sizes, and no other at any.",
                               leader, clear, series->cases->len);
    }
}

/* The largest size with a clear winner, else the largest with a rival, else the largest. */
static const CaseResult *most_telling(const Series *series) {
    const CaseResult *found = series_case(series, 0);
    uint32_t best = 0;
    for (guint t = 0; t < series->cases->len; t++) {
        const Verdict verdict = lead_of(series_case(series, t), false).lead.verdict;
        const uint32_t rank = (uint32_t)(verdict != VERDICT_NONE) + (verdict == VERDICT_FASTER);
        if (rank >= best) {
            found = series_case(series, t);
            best = rank;
        }
    }
    return found;
}

static char *describe_series(const Series *series) {
    const CaseResult *largest = series_case(series, series->cases->len - 1);
    g_autofree char *timing = case_describe_timing(largest);
    GString *text = g_string_new(NULL);
    if (*largest->question != '\0') {
        g_string_append_printf(text, "%s\t", largest->question);
    } else {
        g_string_append_printf(text, "%s, %s.\t", series->name, timing);
    }
    append_outcome(text, most_telling(series));
    if (series->cases->len > 1) {
        append_crossovers(text, series);
    }
    return g_string_free(text, FALSE);
}

/* Takes the sentence. */
static void add_limited(GPtrArray *list, guint *count, char *sentence) {
    if (++*count <= MOST_OF_A_KIND) {
        g_ptr_array_add(list, sentence);
        return;
    }
    g_free(sentence);
    if (*count == MOST_OF_A_KIND + 1) {
        g_ptr_array_add(list, g_strdup("The tables have more of this kind."));
    }
}

static void add_entry_findings(GPtrArray *list, const CaseResult *case_result, guint *count) {
    for (guint e = 0; e < case_result->contestants->len; e++) {
        const ContestantResult *contestant = case_contestant(case_result, e);
        if (status_is_faulty(contestant->status) ||
            (!contestant->timed && contestant->role == ROLE_PROGRAM)) {
            add_limited(list, count,
                        g_strdup_printf("%s has no time on %s.\tIts status is %s: %s.",
                                        contestant->name, case_result->workload,
                                        status_names[contestant->status], contestant->note));
        } else if (contestant->change.verdict == VERDICT_FASTER ||
                   contestant->change.verdict == VERDICT_SLOWER) {
            GString *text = g_string_new(NULL);
            g_string_append_printf(
                text, "%s is %s than in the other build.\tOn %s, it is %s× as fast",
                contestant->name, verdict_name(contestant->change.verdict), case_result->workload,
                format_number(contestant->change.ratio.middle).text);
            append_interval(text, &contestant->change);
            add_limited(list, count, g_string_free(g_string_append_c(text, '.'), FALSE));
        } else if (contestant->role == ROLE_PROGRAM &&
                   contestant->speedup.verdict != VERDICT_NONE &&
                   contestant != case_result->baseline) {
            GString *text = g_string_new(NULL);
            g_string_append_printf(
                text, "%s on %s.\tIt takes %s, and is %s× as fast as %s", contestant->name,
                case_result->workload, format_time(contestant->time.middle).text,
                format_number(contestant->speedup.ratio.middle).text, case_result->baseline->name);
            append_interval(text, &contestant->speedup);
            add_limited(list, count, g_string_free(g_string_append_c(text, '.'), FALSE));
        }
    }
}

GPtrArray *findings_list(const Results *results) {
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    guint count = 0;
    for (guint t = 0; t < results->cases->len; t++) {
        add_entry_findings(list, results_case(results, t), &count);
    }
    g_autoptr(GPtrArray) all = series_list(results);
    for (guint pass = 0; pass < 2; pass++) {
        count = 0;
        for (guint s = 0; s < all->len && count <= MOST_OF_A_KIND; s++) {
            const Series *series = g_ptr_array_index(all, s);
            if ((*series_case(series, 0)->question != '\0') == (pass == 0)) {
                add_limited(list, &count, describe_series(series));
            }
        }
    }
    return list;
}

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
        g_ptr_array_add(
            list,
            g_strdup_printf(
                "The machine was overloaded.\tIn %u of %u tables the contestants had to wait for a "
                "CPU, and "
                "got as little as %.0f%% of the time. Ratios suffer less from that than times do.",
                overloaded, results->cases->len, 100 * lowest));
    }
}

GPtrArray *findings_caveats(const Results *results) {
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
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
        GString *text = g_string_new("Noise.\tThe control is the baseline run a second time. ");
        g_string_append_printf(text, "The two differ by %.1f%%", typical);
        if (gaps->len > 1) {
            g_string_append_printf(text,
                                   " in the median table and by %.1f%% at most, and are called "
                                   "different in %u of %u tables",
                                   g_array_index(gaps, double, gaps->len - 1), called_different,
                                   gaps->len);
        }
        g_ptr_array_add(list, g_string_free(g_string_append_c(text, '.'), FALSE));
    }
    add_overload(list, results);
    if (unpaired) {
        g_ptr_array_add(list, g_strdup("Unpaired rows.\tThey come from another run or machine than "
                                       "their table's baseline, so they get "
                                       "no verdict. To compare two builds, use bench --against."));
    }
    return list;
}
