#include "bench/report/text/verdict_text.h"

#include <math.h>

#include "bench/lab/analyze/lead.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/text/consensus_text.h"

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {
        [VERDICT_NONE] = "",         [VERDICT_BASELINE] = "baseline",
        [VERDICT_FASTER] = "faster", [VERDICT_SLOWER] = "slower",
        [VERDICT_SAME] = "same",     [VERDICT_INCONCLUSIVE] = "inconclusive"};
    return names[verdict];
}

const char *contestant_outcome(const ContestantResult *contestant) {
    if (!contestant->timed) {
        return contestant->status == STATUS_OK ? "no whole round"
                                               : status_names[contestant->status];
    }
    if (contestant->role == ROLE_FLOOR && contestant->speedup.verdict == VERDICT_NONE) {
        return "reference line";
    }
    const Verdict verdict = contestant->speedup.verdict;
    return contestant_lacks_pairs(contestant) && verdict != VERDICT_BASELINE
               ? "unpaired"
               : verdict_name(verdict);
}

Formatted speedup_describe(const Speedup *speedup) {
    Formatted text = {""};
    if (!isnan(speedup->ratio.middle)) {
        snprintf(text.text, sizeof text.text, "%.40s×", format_ratio(speedup->ratio.middle).text);
    }
    return text;
}

char *speedup_describe_interval(const Speedup *speedup) {
    if (isnan(speedup->ratio.low) || speedup->verdict == VERDICT_BASELINE) {
        return g_strdup(speedup->verdict == VERDICT_INCONCLUSIVE ? "too few rounds" : "");
    }
    return g_strdup_printf("%s to %s", format_ratio(speedup->ratio.low).text,
                           format_ratio(speedup->ratio.high).text);
}

char *speedup_describe_with(const Speedup *speedup, const char *verdict) {
    const Formatted ratio = speedup_describe(speedup);
    return verdict_differs(speedup->verdict) ? g_strdup(ratio.text)
                                             : g_strdup_printf("%s (%s)", ratio.text, verdict);
}

char *rung_describe(const ContestantResult *rung) {
    if (rung->step.verdict == VERDICT_NONE) {
        return g_strdup(rung->timed ? "first" : contestant_status_name(rung));
    }
    return speedup_describe_with(&rung->step, verdict_name(rung->step.verdict));
}

void append_range(Formatted least, Formatted most, const char *unit, GString *text) {
    g_string_append_printf(text, "%s%s", least.text, unit);
    if (strcmp(least.text, most.text) != 0) {
        g_string_append_printf(text, " to %s%s", most.text, unit);
    }
}

void append_as_fast(double least, double most, const char *rival, GString *text) {
    append_range(format_ratio(least), format_ratio(most), "×", g_string_append(text, "is "));
    g_string_append_printf(text, " as fast as %s", rival);
}

char *speedup_in_short(const char *name, const Speedup *speedup, const char *rival) {
    GString *text = g_string_append_c(g_string_new(name), ' ');
    append_as_fast(speedup->ratio.middle, speedup->ratio.middle, rival, text);
    return g_string_free(text, FALSE);
}

void speedup_append(const Speedup *speedup, const char *rival, GString *text) {
    append_as_fast(speedup->ratio.middle, speedup->ratio.middle, rival, text);
    append_interval(speedup, text);
}

void append_interval(const Speedup *speedup, GString *text) {
    if (isnan(speedup->ratio.low)) {
        g_string_append(text, " (too few rounds for an interval)");
    } else {
        g_string_append_printf(text, " (95%% interval %s to %s)",
                               format_ratio(speedup->ratio.low).text,
                               format_ratio(speedup->ratio.high).text);
    }
}

const char *lead_describe(const Lead *lead) {
    static const char *const words[] = {
        [LEAD_NO_TIME] = "no times", [LEAD_NO_RIVAL] = "no rival",
        [LEAD_CLEAR] = "",           [LEAD_TIE] = "tie",
        [LEAD_UNCLEAR] = "unclear",  [LEAD_TOO_FEW_ROUNDS] = "too few rounds",
        [LEAD_UNPAIRED] = "unpaired"};
    return words[lead->kind];
}

void lead_append_names(const Lead *lead, GString *text) {
    for (guint i = 0; i < lead->ahead_count; i++) {
        g_string_append_printf(text, "%s%s", format_list_separator(i, lead->ahead_count),
                               lead->ahead[i]->label);
    }
}

void lead_append(const CaseResult *case_result, GString *text) {
    const Lead *lead = &case_result->lead;
    if (case_has_setups(case_result) && case_result->consensus->weakest >= LEAD_CLEAR) {
        consensus_append(case_result->consensus, text);
        return;
    }
    if (lead->kind == LEAD_NO_TIME) {
        g_string_append(text, "nothing has a time.");
        return;
    }
    const ContestantResult *first = lead->ahead[0];
    if (lead->kind == LEAD_TOO_FEW_ROUNDS) {
        g_string_append(text, "the rounds are too few for a verdict: ");
    } else if (lead->kind == LEAD_UNPAIRED) {
        g_string_append_printf(text,
                               "there is no verdict, but %s has the shortest time: ", first->label);
    } else if (lead->kind == LEAD_UNCLEAR) {
        lead_append_names(lead, g_string_append(text, "there is no clear winner among "));
        g_string_append(text, ": ");
    } else if (lead->kind != LEAD_NO_RIVAL) {
        lead_append_names(lead, text);
        g_string_append(text, lead->kind == LEAD_CLEAR ? " wins: " : " tie: ");
    }
    const bool is_named = lead->kind == LEAD_CLEAR || lead->kind == LEAD_UNPAIRED;
    g_string_append_printf(text, "%s takes %s", is_named ? "it" : first->label,
                           format_time(first->time.middle).text);
    const double rate = contestant_bytes_per_second(case_result, first);
    if (!isnan(rate)) {
        g_string_append_printf(text, " (%s)", format_rate(rate).text);
    }
    if (lead->kind == LEAD_NO_RIVAL) {
        g_string_append(text, ", and no rival has a time.");
        return;
    }
    const ContestantResult *rival = lead_rival(case_result);
    const Speedup speedup = speedup_over(first, rival);
    if (speedup.verdict != VERDICT_NONE) {
        speedup_append(&speedup, rival->label, g_string_append(text, ", and "));
    }
    g_string_append_c(text, '.');
}

char *lead_in_short(const CaseResult *case_result) {
    const Lead *lead = &case_result->lead;
    const ContestantResult *first = lead->ahead[0];
    if (case_has_setups(case_result) && case_result->consensus->weakest >= LEAD_CLEAR) {
        return consensus_in_short(case_result->consensus);
    }
    if (lead->kind == LEAD_NO_TIME) {
        return g_strdup("No variant has a time");
    }
    if (lead->kind == LEAD_TOO_FEW_ROUNDS) {
        return g_strdup("The rounds are too few for a verdict");
    }
    if (lead->kind == LEAD_UNPAIRED) {
        return g_strdup_printf("%s has the shortest time, but no verdict", first->label);
    }
    if (lead->kind == LEAD_NO_RIVAL) {
        return g_strdup_printf("%s takes %s", first->label, format_time(first->time.middle).text);
    }
    if (lead->kind == LEAD_TIE || lead->kind == LEAD_UNCLEAR) {
        g_autoptr(GString) names = g_string_new(NULL);
        lead_append_names(lead, names);
        return lead->kind == LEAD_TIE
                   ? g_strconcat(names->str, " tie for the lead", NULL)
                   : g_strconcat("There is no clear winner among ", names->str, NULL);
    }
    const ContestantResult *rival = lead_rival(case_result);
    const Speedup speedup = speedup_over(first, rival);
    return speedup.verdict == VERDICT_NONE ? g_strdup_printf("%s wins", first->label)
                                           : speedup_in_short(first->label, &speedup, rival->label);
}

char *input_set_in_short(const InputSet *set) {
    const ContestantResult *best = input_set_ranked(set, 0);
    const CaseResult *first = input_set_case(set, 0);
    const guint count = set->cases->len;
    if (set->ranked->len == 1) {
        return g_strdup_printf("%s is the only one with a time on all %u inputs", best->label,
                               count);
    }
    if (!input_set_has_one_best(set)) {
        return g_strdup_printf("The best geometric mean of the %u inputs depends on %s", count,
                               consensus_factor(first->consensus));
    }
    const guint wins = input_set_wins(set, best->name);
    if (wins == 0) {
        return g_strdup_printf(
            "%s has the best geometric mean%s, but is the clear winner on no input", best->label,
            consensus_everywhere(first->consensus));
    }
    GString *text = g_string_new(best->label);
    if (wins < count) {
        g_string_append_printf(text, " wins on %u of %u inputs", wins, count);
    } else if (count == 2) {
        g_string_append(text, " wins on both inputs");
    } else {
        g_string_append_printf(text, " wins on all %u inputs", count);
    }
    const bool beats_baseline =
        best != first->baseline && g_ptr_array_find(set->ranked, first->baseline, NULL);
    const ContestantResult *rival = beats_baseline ? first->baseline : input_set_ranked(set, 1);
    const Span span = input_set_span(set, best->name, rival->name);
    g_string_append_printf(text, "%s, and ", consensus_everywhere(first->consensus));
    append_as_fast(span.least, span.most, rival->label, text);
    return g_string_free(g_string_append(text, " in the geometric mean"), FALSE);
}
