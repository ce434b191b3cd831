#include "bench/report/text/lead_text.h"

#include "bench/lab/analyze/lead.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/text/wording.h"

const char *lead_describe(const Lead *lead) {
    static const char *const words[] = {
        [LEAD_NO_TIME] = "no times", [LEAD_NO_RIVAL] = "no rival",
        [LEAD_CLEAR] = "",           [LEAD_TIE] = "tie",
        [LEAD_UNCLEAR] = "unclear",  [LEAD_TOO_FEW_ROUNDS] = "too few rounds"};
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
    if (lead->kind == LEAD_NO_TIME) {
        g_string_append(text, "nothing has a time.");
        return;
    }
    const ContestantResult *first = lead->ahead[0];
    if (lead->kind == LEAD_TOO_FEW_ROUNDS) {
        g_string_append(text, "the rounds are too few for a verdict: ");
    } else if (lead->kind == LEAD_UNCLEAR) {
        lead_append_names(lead, g_string_append(text, "there is no clear winner among "));
        g_string_append(text, ": ");
    } else if (lead->kind != LEAD_NO_RIVAL) {
        lead_append_names(lead, text);
        g_string_append(text, lead->kind == LEAD_CLEAR ? " wins: " : " tie: ");
    }
    g_string_append_printf(text, "%s takes %s", lead->kind == LEAD_CLEAR ? "it" : first->label,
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
    if (lead->kind == LEAD_NO_TIME) {
        return g_strdup("No variant has a time");
    }
    if (lead->kind == LEAD_TOO_FEW_ROUNDS) {
        return g_strdup("The rounds are too few for a verdict");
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
