#include "bench/present/wording.h"

#include <math.h>

#include "bench/analyze/compare.h"
#include "bench/analyze/lead.h"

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

static char *with_remark(const char *name, const char *remark) {
    return *remark != '\0' ? g_strdup_printf("%s (%s)", name, remark) : g_strdup(name);
}

char *series_describe_input(const Series *series) {
    const char *description = series_case(series, 0)->description;
    return with_remark(*description != '\0' ? description : series->workload, series->held);
}

char *case_describe_input(const CaseResult *case_result) {
    g_autoptr(GArray) dimensions = case_dimensions(case_result);
    g_autofree char *values = dimensions_describe(dimensions, case_result);
    return with_remark(input_name(case_result), values);
}

char *case_describe_size(const CaseResult *case_result) {
    g_autoptr(GArray) dimensions = case_dimensions(case_result);
    if (dimensions->len == 0) {
        return case_result->input_bytes >= 0
                   ? g_strdup_printf("%s of input", format_bytes(case_result->input_bytes).text)
                   : g_strdup(case_result->problem);
    }
    g_autofree char *values = dimensions_describe(dimensions, case_result);
    const bool has_named_steps = *settings_value(&case_result->settings, "steps") != '\0';
    if (case_result->steps >= 1 && !has_named_steps) {
        return g_strdup_printf("%s, %s", values,
                               counted((uint64_t)case_result->steps, "step").text);
    }
    return g_steal_pointer(&values);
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

static char *describe_setting(const CaseResult *case_result, const char *input) {
    g_autofree char *work = case_describe_work(case_result);
    return g_strdup_printf("The times are for %s, on %s.", work, input);
}

char *case_describe_setting(const CaseResult *case_result) {
    g_autofree char *size = case_describe_size(case_result);
    g_autofree char *input = with_remark(input_name(case_result), size);
    return describe_setting(case_result, input);
}

char *series_describe_setting(const Series *series) {
    g_autofree char *input = series_describe_input(series);
    return describe_setting(series_case(series, 0), input);
}

static void append_value(const Series *series, guint index, const char *before, GString *values) {
    g_autofree char *value = dimension_value(series->along, series_case(series, index));
    g_string_append_printf(values, "%s%s", before, value);
}

static char *describe_growth(const Series *series) {
    g_autofree char *cost = size_describe_cost(series_case(series, series->cases->len - 1));
    const Curve *cliff = series_cliff(series);
    if (cliff == NULL) {
        return g_strdup_printf("The %s, by size", cost);
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, "For %s, the %s rises %s× ", cliff->label, cost,
                    format_number(cliff->rise).text);
    const Crossing span = {curve_point(cliff, cliff->cheapest).index, curve_last(cliff).index};
    crossing_append(series, span, text);
    return g_string_free(text, FALSE);
}

char *series_in_short(const Series *series) {
    const char *name = dimension_is_size(series->along) ? "size" : series->along.parameter;
    if (series->crossings->len == 1) {
        const Crossing crossing = g_array_index(series->crossings, Crossing, 0);
        GString *text = g_string_new(NULL);
        crossing_append_change(series, crossing, text);
        return g_string_free(text, FALSE);
    }
    if (series->winner_changes) {
        return g_strdup_printf("The winner depends on the %s", name);
    }
    if (dimension_is_size(series->along)) {
        return describe_growth(series);
    }
    return g_strdup_printf("How the time changes with the %s", name);
}

void series_append_places(const Series *series, const GArray *indexes, GString *text) {
    const guint first = g_array_index(indexes, guint, 0);
    const guint last = g_array_index(indexes, guint, indexes->len - 1);
    const bool is_range =
        !series->has_words && indexes->len > 1 && last - first + 1 == indexes->len;
    g_autoptr(GString) values = g_string_new(NULL);
    if (is_range) {
        append_value(series, first, "", values);
        append_value(series, last, " to ", values);
    }
    for (guint i = 0; !is_range && i < indexes->len; i++) {
        append_value(series, g_array_index(indexes, guint, i),
                     format_list_separator(i, indexes->len), values);
    }
    g_string_append(text, is_range ? "from " : "at ");
    dimension_append_named(series->along, series_case(series, last), values->str, text);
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
        return g_strdup_printf("%s (%s)", contestant->label, contestant->note);
    }
    return contestant->unpaired
               ? g_strdup_printf("%s (run %u)", contestant->label, contestant->run->number)
               : g_strdup(contestant->label);
}

char *contestant_label_in_full(const ContestantResult *contestant) {
    g_autofree char *label = contestant_label(contestant);
    return with_remark(label, contestant->label != contestant->name ? contestant->name : "");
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

void crossing_append(const Series *series, Crossing crossing, GString *text) {
    g_autoptr(GString) values = g_string_new(NULL);
    append_value(series, crossing.before, "", values);
    append_value(series, crossing.after, " and ", values);
    g_string_append(text, "between ");
    dimension_append_named(series->along, series_case(series, crossing.after), values->str, text);
}

void crossing_append_change(const Series *series, Crossing crossing, GString *text) {
    g_string_append_printf(text, "The winner changes from %s to %s ",
                           series_winner(series, crossing.before),
                           series_winner(series, crossing.after));
    crossing_append(series, crossing, text);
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
    } else if (lead->kind != LEAD_NO_RIVAL) {
        lead_append_names(lead, text);
        g_string_append(text, lead->kind == LEAD_CLEAR ? " wins: "
                                                       : " tie, as far as these rounds show: ");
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
    if (lead->kind == LEAD_TIE) {
        GString *text = g_string_new(is_unclear(lead) ? "There is no clear winner among " : NULL);
        lead_append_names(lead, text);
        return g_string_free(g_string_append(text, is_unclear(lead) ? "" : " tie for the lead"),
                             FALSE);
    }
    const ContestantResult *rival = lead_rival(case_result);
    const Speedup speedup = speedup_over(first, rival);
    return speedup.verdict == VERDICT_NONE ? g_strdup_printf("%s wins", first->label)
                                           : speedup_in_short(first->label, &speedup, rival->label);
}
