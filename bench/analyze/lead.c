#include "bench/analyze/lead.h"

#include "bench/analyze/speedup.h"

/* `fastest` is another variant under a second name. */
static bool is_second_name(const CaseResult *case_result, const ContestantResult *contestant) {
    if (strcmp(contestant->name, "fastest") != 0) {
        return false;
    }
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *other = case_contestant(case_result, i);
        if (other->name == contestant->picked && contestant_competes(other)) {
            return true;
        }
    }
    return false;
}

static LeadKind kind_of(const Lead *lead) {
    if (lead->runner_up == NULL) {
        return lead->ahead_count == 0 ? LEAD_NO_TIME : LEAD_NO_RIVAL;
    }
    if (lead->ahead_count == 1) {
        return LEAD_CLEAR;
    }
    return speedup_has_interval(&lead->margin) ? LEAD_TIE : LEAD_TOO_FEW_ROUNDS;
}

/* Medians of unpaired times can put two close contestants in the wrong order, so the paired rounds
 * have the last word on who is first. */
Lead lead_find(const CaseResult *case_result) {
    Lead lead = {0};
    for (guint i = 0; i < case_result->contestants->len && lead.ahead_count < MOST_AHEAD; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (!contestant_competes(one) || is_second_name(case_result, one)) {
            continue;
        }
        const ContestantResult *first = lead.ahead[0];
        const Speedup speedup = first != NULL ? speedup_over(first, one) : (Speedup){0};
        if (speedup.verdict == VERDICT_SLOWER) {
            lead = (Lead){LEAD_CLEAR, {one}, 1, first, speedup_over(one, first)};
            continue;
        }
        if (first != NULL && lead.runner_up == NULL) {
            lead.runner_up = one;
            lead.margin = speedup;
        }
        if (speedup.verdict != VERDICT_FASTER) {
            lead.ahead[lead.ahead_count++] = one;
        }
    }
    lead.kind = kind_of(&lead);
    return lead;
}

const ContestantResult *lead_rival(const CaseResult *case_result) {
    const Lead *lead = &case_result->lead;
    if (is_second_name(case_result, case_result->baseline)) {
        return lead->runner_up;
    }
    for (guint i = 0; i < lead->ahead_count; i++) {
        if (lead->ahead[i] == case_result->baseline) {
            return lead->runner_up;
        }
    }
    return case_result->baseline;
}
