#include "bench/present/findings.h"

#include "bench/analyze/compare.h"
#include "bench/present/answers.h"
#include "bench/present/wording.h"
#include "bench/support/format.h"

enum { MOST_OF_A_KIND = 12 };

/* Takes the sentence. */
static void add_limited(GPtrArray *list, guint *count, GString *sentence) {
    if (++*count <= MOST_OF_A_KIND) {
        g_ptr_array_add(list, g_string_free(sentence, FALSE));
        return;
    }
    g_string_free(sentence, TRUE);
    if (*count == MOST_OF_A_KIND + 1) {
        g_ptr_array_add(list, g_strdup("The tables have more of this kind."));
    }
}

static GString *describe_contestant(const CaseResult *case_result, const ContestantResult *one) {
    const bool own_code = one->role == ROLE_PROGRAM || one->role == ROLE_SOLVER;
    GString *text = g_string_new(NULL);
    if (status_is_faulty(one->status) || (!one->timed && own_code)) {
        g_string_printf(text, "%s has no time on %s.\tIts status is %s: %s.", one->name,
                        case_result->workload, status_names[one->status], one->note);
        return text;
    }
    if (one->role == ROLE_AGAINST && verdict_differs(one->change.verdict)) {
        g_string_printf(text, "%s is %s than in the other build.\tOn %s, it is %s× as fast as %s",
                        one->original->name, verdict_name(one->change.verdict),
                        case_result->workload, format_ratio(one->change.ratio.middle).text,
                        one->name);
        append_interval(&one->change, text);
        return g_string_append_c(text, '.');
    }
    if (own_code && !one->fails_elsewhere && one->speedup.verdict != VERDICT_NONE &&
        one != case_result->baseline) {
        g_string_printf(text, "%s on %s.\tIt takes %s, and is %s× as fast as %s", one->name,
                        case_result->workload, format_time(one->time.middle).text,
                        format_ratio(one->speedup.ratio.middle).text, case_result->baseline->name);
        append_interval(&one->speedup, text);
        return g_string_append_c(text, '.');
    }
    g_string_free(text, TRUE);
    return NULL;
}

GPtrArray *findings_of_contestants(const Results *results) {
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    guint count = 0;
    for (guint c = 0; c < results->cases->len; c++) {
        const CaseResult *case_result = results_case(results, c);
        for (guint i = 0; i < case_result->contestants->len; i++) {
            GString *text = describe_contestant(case_result, case_contestant(case_result, i));
            if (text != NULL) {
                add_limited(list, &count, text);
            }
        }
    }
    return list;
}

static void add_answers(const Results *results, GPtrArray *list) {
    g_autoptr(GPtrArray) all = series_list(results);
    g_autoptr(GPtrArray) questions = question_list(all);
    guint count = 0;
    for (guint q = 0; q < questions->len && count <= MOST_OF_A_KIND; q++) {
        const Question *question = g_ptr_array_index(questions, q);
        g_autofree char *answer = answer_in_full(question);
        GString *text = g_string_new(NULL);
        g_string_printf(text, "%s\t%s", question->text, answer);
        add_limited(list, &count, text);
    }
}

/* How well a case shows its problem's fastest: whole solves, the kernel timer, many rivals. */
static guint merit(const CaseResult *case_result) {
    guint rivals = 0;
    for (guint i = 0; i < case_result->contestants->len; i++) {
        rivals += contestant_competes(case_contestant(case_result, i));
    }
    const bool fit =
        *case_result->question == '\0' && case_result->phase.kind == PHASE_TOTAL && rivals > 1;
    return fit ? rivals + (case_result->timer == TIMER_KERNEL ? 1000 : 0) : 0;
}

GPtrArray *findings_best_cases(const Results *results) {
    g_autoptr(GHashTable) best = g_hash_table_new(NULL, NULL);
    for (guint c = 0; c < results->cases->len; c++) {
        CaseResult *case_result = results_case(results, c);
        const CaseResult *held = g_hash_table_lookup(best, case_result->problem);
        if (merit(case_result) >
            (held != NULL ? merit(held) - (held->cells < case_result->cells) : 0)) {
            g_hash_table_insert(best, (gpointer)case_result->problem, case_result);
        }
    }
    GPtrArray *cases = g_ptr_array_new();
    for (guint c = 0; c < results->cases->len; c++) {
        CaseResult *case_result = results_case(results, c);
        if (g_hash_table_lookup(best, case_result->problem) == case_result) {
            g_ptr_array_add(cases, case_result);
        }
    }
    return cases;
}

static void add_fastest(const Results *results, GPtrArray *list) {
    g_autoptr(GPtrArray) cases = findings_best_cases(results);
    guint count = 0;
    for (guint c = 0; c < cases->len; c++) {
        const CaseResult *case_result = g_ptr_array_index(cases, c);
        g_autofree char *input = case_describe_input(case_result);
        GString *text = g_string_new(NULL);
        g_string_printf(text, "The fastest at %s.\tOn %s, ", case_result->problem, input);
        lead_append(case_result, text);
        add_limited(list, &count, text);
    }
}

GPtrArray *findings_main(const Results *results) {
    GPtrArray *list = findings_of_contestants(results);
    add_answers(results, list);
    add_fastest(results, list);
    return list;
}

static void append_changes_of_winner(const Series *series, GString *text) {
    for (guint i = 0; i < MIN(series->crossings->len, MOST_OF_A_KIND); i++) {
        const Crossing crossing = g_array_index(series->crossings, Crossing, i);
        g_string_append_printf(text, " The winner changes from %s to %s ",
                               case_winner(crossing.before)->name,
                               case_winner(crossing.after)->name);
        crossing_append(crossing, text);
        g_string_append(text, " cells.");
    }
}

/* For a series in which the lines do not cross. */
static void append_only_winner(const Series *series, GString *text) {
    guint clear = 0;
    for (guint i = 0; i < series->cases->len; i++) {
        clear += case_winner(series_case(series, i)) != NULL;
    }
    if (clear == series->cases->len) {
        g_string_append_printf(
            text, clear == 2 ? " It wins at both sizes." : " It wins at all %u sizes.", clear);
    } else if (clear > 0) {
        g_string_append_printf(
            text,
            " %s is clearly ahead at %u of the %u sizes, and the others have no clear winner.",
            case_winner(series_telling_case(series))->name, clear, series->cases->len);
    }
}

void findings_append_series(const Series *series, GString *text) {
    const CaseResult *telling = series_telling_case(series);
    g_autofree char *input = case_describe_input(telling);
    g_string_append_printf(text, "On %s, ", input);
    lead_append(telling, text);
    if (series->crossings->len > 0) {
        append_changes_of_winner(series, text);
    } else if (series->cases->len > 1) {
        append_only_winner(series, text);
    }
}

GPtrArray *findings_by_workload(const Results *results) {
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) all = series_list(results);
    guint count = 0;
    for (guint s = 0; s < all->len && count <= MOST_OF_A_KIND; s++) {
        const Series *series = g_ptr_array_index(all, s);
        if (*series_case(series, 0)->question != '\0') {
            continue;
        }
        g_autofree char *timing = case_describe_timing(series_case(series, 0));
        GString *text = g_string_new(NULL);
        g_string_printf(text, "%s, %s.\t", series->name, timing);
        findings_append_series(series, text);
        add_limited(list, &count, text);
    }
    return list;
}

void findings_print(GPtrArray *findings, TextStyle style, GString *out) {
    for (guint i = 0; i < findings->len; i++) {
        g_auto(GStrv) parts = g_strsplit(g_ptr_array_index(findings, i), "\t", 2);
        text_finding(parts[1] != NULL ? parts[0] : "", parts[parts[1] != NULL], style, out);
    }
    g_ptr_array_unref(findings);
}
