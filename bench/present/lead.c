#include "bench/present/lead.h"

#include <math.h>

#include "bench/support/format.h"

/* `fastest` is another variant under a second name, which its note gives. */
static bool is_second_name(const CaseResult *case_result, const ContestantResult *contestant) {
    for (guint i = 0; strcmp(contestant->name, "fastest") == 0 && i < case_result->contestants->len;
         i++) {
        const ContestantResult *other = case_contestant(case_result, i);
        if (other->name == contestant->note && contestant_competes(other)) {
            return true;
        }
    }
    return false;
}

/* Medians of unpaired times can put two close contestants in the wrong order, so the paired rounds
 * have the last word on who is first. */
Lead lead_of(const CaseResult *case_result) {
    Lead lead = {0};
    for (guint i = 0; i < case_result->contestants->len && lead.tie_count < MOST_TIED; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (!contestant_competes(one) || is_second_name(case_result, one)) {
            continue;
        }
        const Speedup speedup = lead.tie_count > 0 ? speedup_over(lead.tied[0], one) : (Speedup){0};
        if (speedup.verdict == VERDICT_SLOWER) {
            lead = (Lead){{one}, 1, lead.tied[0], speedup_over(one, lead.tied[0])};
            continue;
        }
        if (lead.tie_count > 0 && lead.runner_up == NULL) {
            lead.runner_up = one;
            lead.margin = speedup;
        }
        if (speedup.verdict != VERDICT_FASTER) {
            lead.tied[lead.tie_count++] = one;
        }
    }
    return lead;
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

void lead_append_names(const Lead *lead, GString *text) {
    for (guint i = 0; i < lead->tie_count; i++) {
        g_string_append_printf(text, "%s%s", format_list_separator(i, lead->tie_count),
                               lead->tied[i]->name);
    }
}

void lead_append(const CaseResult *case_result, GString *text) {
    const Lead lead = lead_of(case_result);
    if (lead.tie_count == 0) {
        g_string_append(text, "nothing has a time.");
        return;
    }
    const ContestantResult *first = lead.tied[0];
    const Formatted time = format_time(first->time.middle);
    if (lead.runner_up == NULL) {
        g_string_append_printf(text, "%s takes %s, and no rival has a time.", first->name,
                               time.text);
        return;
    }
    const ContestantResult *rival = case_result->baseline;
    lead_append_names(&lead, text);
    for (guint i = 0; i < lead.tie_count; i++) {
        rival =
            rival == lead.tied[i] || is_second_name(case_result, rival) ? lead.runner_up : rival;
    }
    const Speedup speedup = speedup_over(first, rival);
    g_string_append_printf(text, "%s: %s takes %s",
                           lead.tie_count == 1 ? " wins" : " tie, as far as these rounds show",
                           lead.tie_count == 1 ? "it" : first->name, time.text);
    if (speedup.verdict != VERDICT_NONE) {
        g_string_append_printf(text, ", and is %s× as fast as %s",
                               format_ratio(speedup.ratio.middle).text, rival->name);
        append_interval(&speedup, text);
    }
    g_string_append_c(text, '.');
}
