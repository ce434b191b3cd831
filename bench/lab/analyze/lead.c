#include "bench/lab/analyze/lead.h"

#include "bench/lab/analyze/speedup.h"

/* `fastest` only picks one of the other variants. If that one races too, then `fastest` is no rival
 * of its own. */
static bool is_second_name(const CaseResult *case_result, const ContestantResult *contestant) {
    if (strcmp(contestant->name, "fastest") != 0) {
        return false;
    }
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *other = case_contestant(case_result, i);
        if (other->name == contestant->picked && other->run == contestant->run &&
            contestant_is_fit(other)) {
            return true;
        }
    }
    return false;
}

static bool may_lead(const CaseResult *case_result, const RunInfo *run,
                     const ContestantResult *contestant) {
    return contestant->run == run && contestant_is_fit(contestant) &&
           !is_second_name(case_result, contestant);
}

/* The contestants are sorted by their times, which can put two close ones in the wrong order. So a
 * later one takes the lead if the paired rounds show it to be faster. NULL if nobody competes. */
static const ContestantResult *find_leader(const CaseResult *case_result, const RunInfo *run) {
    const ContestantResult *leader = NULL;
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (may_lead(case_result, run, one) &&
            (leader == NULL || speedup_over(leader, one).verdict == VERDICT_SLOWER)) {
            leader = one;
        }
    }
    return leader;
}

/* What the lead would be if the leader had only that one rival. */
static LeadKind kind_against(const Speedup *speedup) {
    if (!speedup_has_interval(speedup)) {
        return LEAD_TOO_FEW_ROUNDS;
    }
    if (speedup->verdict == VERDICT_FASTER) {
        return LEAD_CLEAR;
    }
    return speedup->verdict == VERDICT_SAME ? LEAD_TIE : LEAD_UNCLEAR;
}

Lead lead_find(const CaseResult *case_result) {
    return lead_find_in_run(case_result,
                            case_result->baseline != NULL ? case_result->baseline->run : NULL);
}

Lead lead_find_in_run(const CaseResult *case_result, const RunInfo *run) {
    const ContestantResult *leader = find_leader(case_result, run);
    if (leader == NULL) {
        return (Lead){.kind = LEAD_NO_TIME};
    }
    Lead lead = {.kind = LEAD_NO_RIVAL, .ahead = {leader}, .ahead_count = 1};
    for (guint i = 0; i < case_result->contestants->len && lead.ahead_count < MOST_AHEAD; i++) {
        const ContestantResult *rival = case_contestant(case_result, i);
        if (rival == leader || !may_lead(case_result, run, rival)) {
            continue;
        }
        const Speedup speedup = speedup_over(leader, rival);
        const LeadKind kind = leader->timed_apart ? LEAD_UNPAIRED : kind_against(&speedup);
        lead.kind = MAX(lead.kind, kind);
        if (lead.runner_up == NULL) {
            lead.runner_up = rival;
            lead.margin = speedup;
        }
        if (kind != LEAD_CLEAR) {
            lead.ahead[lead.ahead_count++] = rival;
        }
    }
    return lead;
}

bool lead_includes(const Lead *lead, const ContestantResult *one) {
    for (guint i = 0; i < lead->ahead_count; i++) {
        if (lead->ahead[i] == one) {
            return true;
        }
    }
    return false;
}

const ContestantResult *lead_rival(const CaseResult *case_result) {
    const ContestantResult *baseline = case_result->baseline;
    const bool is_ahead =
        is_second_name(case_result, baseline) || lead_includes(&case_result->lead, baseline);
    return is_ahead ? case_result->lead.runner_up : baseline;
}
