#include "bench/present/wording.h"

#include <math.h>

#include "bench/analyze/compare.h"
#include "bench/analyze/lead.h"

static Formatted count_with_noun(double count, const char *noun) {
    return count >= 1 ? counted((uint64_t)count, noun) : (Formatted){""};
}

Formatted case_describe_cells(const CaseResult *case_result) {
    return count_with_noun(case_result->cells, "cell");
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

Formatted contestant_describe_memory(const ContestantResult *contestant) {
    return contestant->timed && contestant_peak_bytes(contestant) > 0
               ? format_bytes(contestant_peak_bytes(contestant))
               : (Formatted){""};
}

const char *series_describe_input(const Series *series) {
    const char *description = series_case(series, 0)->description;
    return *description != '\0' ? description : series->name;
}

const char *contestant_outcome(const ContestantResult *contestant) {
    if (!contestant->timed) {
        return contestant->status == STATUS_OK ? "no whole round"
                                               : status_names[contestant->status];
    }
    if (contestant->role == ROLE_FLOOR && contestant->speedup.verdict == VERDICT_NONE) {
        return "reference line";
    }
    return contestant->unpaired ? "unpaired" : verdict_name(contestant->speedup.verdict);
}

/* A label has no room for "as far as these rounds show", so it says "tie" only of the same speed.
 */
static bool is_unclear(const Lead *lead) {
    return lead->kind == LEAD_TIE && lead->margin.verdict != VERDICT_SAME;
}

const char *lead_describe(const Lead *lead) {
    static const char *const words[] = {[LEAD_NO_TIME] = "no times",
                                        [LEAD_NO_RIVAL] = "no rival",
                                        [LEAD_CLEAR] = "",
                                        [LEAD_TIE] = "tie",
                                        [LEAD_TOO_FEW_ROUNDS] = "too few rounds"};
    return is_unclear(lead) ? "unclear" : words[lead->kind];
}

static const char *input_name(const CaseResult *case_result) {
    const char *name = *case_result->series != '\0' ? case_result->series : case_result->workload;
    return *case_result->description != '\0' ? case_result->description : name;
}

char *case_describe_input(const CaseResult *case_result) {
    const char *name = input_name(case_result);
    return case_result->cells >= 1
               ? g_strdup_printf("%s (%s)", name, case_describe_cells(case_result).text)
               : g_strdup(name);
}

char *case_describe_size(const CaseResult *case_result) {
    if (!(case_result->cells >= 1)) {
        return g_strdup(case_result->problem);
    }
    const Formatted cells = case_describe_cells(case_result);
    if (!(case_result->steps >= 1)) {
        return g_strdup(cells.text);
    }
    return g_strdup_printf("%s, %s", cells.text, count_with_noun(case_result->steps, "step").text);
}

char *case_describe_work(const CaseResult *case_result) {
    static const char *const phases[] = {[PHASE_TOTAL] = "a whole solve",
                                         [PHASE_STEPS] = "the steps alone",
                                         [PHASE_ANSWER] = "finding the answer alone",
                                         [PHASE_READ] = "reading the input alone"};
    if (case_result->phase.kind == PHASE_STAGE) {
        return g_strdup_printf("the %s stage alone", case_result->phase.name);
    }
    return g_strdup(case_result->timer == TIMER_PROCESS ? "a whole process"
                                                        : phases[case_result->phase.kind]);
}

char *case_describe_setting(const CaseResult *case_result, bool with_size) {
    g_autofree char *work = case_describe_work(case_result);
    g_autofree char *size = case_describe_size(case_result);
    g_autofree char *input = with_size ? g_strdup_printf("%s (%s)", input_name(case_result), size)
                                       : g_strdup(input_name(case_result));
    return g_strdup_printf("The times are for %s, on %s.", work, input);
}

char *speedup_describe_with(const Speedup *speedup, const char *verdict) {
    const Formatted ratio = speedup_describe(speedup);
    return verdict_differs(speedup->verdict) ? g_strdup(ratio.text)
                                             : g_strdup_printf("%s (%s)", ratio.text, verdict);
}

char *rung_describe(const ContestantResult *rung) {
    if (rung->step.verdict == VERDICT_NONE) {
        return g_strdup(rung->timed ? "first" : status_names[rung->status]);
    }
    return speedup_describe_with(&rung->step, verdict_name(rung->step.verdict));
}

char *contestant_label(const ContestantResult *contestant) {
    if (contestant->fails_elsewhere) {
        return g_strdup_printf("%s (%s)", contestant->name, contestant->note);
    }
    return contestant->unpaired
               ? g_strdup_printf("%s (run %u)", contestant->name, contestant->run->number)
               : g_strdup(contestant->name);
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

void crossing_append(Crossing crossing, GString *text) {
    g_string_append_printf(text, "between %s and %s",
                           format_count((uint64_t)crossing.before->cells).text,
                           format_count((uint64_t)crossing.after->cells).text);
}

void lead_append_names(const Lead *lead, GString *text) {
    for (guint i = 0; i < lead->ahead_count; i++) {
        g_string_append_printf(text, "%s%s", format_list_separator(i, lead->ahead_count),
                               lead->ahead[i]->name);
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
    } else if (lead->kind != LEAD_NO_RIVAL) {
        lead_append_names(lead, text);
        g_string_append(text, lead->kind == LEAD_CLEAR ? " wins: "
                                                       : " tie, as far as these rounds show: ");
    }
    g_string_append_printf(text, "%s takes %s", lead->kind == LEAD_CLEAR ? "it" : first->name,
                           format_time(first->time.middle).text);
    if (lead->kind == LEAD_NO_RIVAL) {
        g_string_append(text, ", and no rival has a time.");
        return;
    }
    const ContestantResult *rival = lead_rival(case_result);
    const Speedup speedup = speedup_over(first, rival);
    if (speedup.verdict != VERDICT_NONE) {
        speedup_append(&speedup, rival->name, g_string_append(text, ", and "));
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
        return g_strdup_printf("%s takes %s", first->name, format_time(first->time.middle).text);
    }
    if (lead->kind == LEAD_TIE) {
        GString *text = g_string_new(is_unclear(lead) ? "There is no clear winner among " : NULL);
        lead_append_names(lead, text);
        return g_string_free(g_string_append(text, is_unclear(lead) ? "" : " tie for the lead"),
                             FALSE);
    }
    const ContestantResult *rival = lead_rival(case_result);
    const Speedup speedup = speedup_over(first, rival);
    return speedup.verdict == VERDICT_NONE ? g_strdup_printf("%s wins", first->name)
                                           : speedup_in_short(first->name, &speedup, rival->name);
}
