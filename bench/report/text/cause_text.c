#include "bench/report/text/cause_text.h"

#include "bench/lab/analyze/cause.h"
#include "bench/report/text/counts.h"
#include "bench/report/text/labels.h"

static void append_effects(Cause cause, GString *text) {
    for (guint i = 0; i < cause.count; i++) {
        g_string_append_printf(text, "%s%s", format_list_separator(i, cause.count),
                               figure_info[cause.figures[i]].blame.effect);
    }
}

static void append_count(const Lead *lead, Figure figure, GString *text) {
    const Blame *blame = &figure_info[figure].blame;
    const double own = lead->runner_up->highest.figures[figure];
    const double winners = lead->ahead[0]->highest.figures[figure];
    if (winners > 0) {
        g_string_append_printf(text, "%s %s× the %s", blame->verb,
                               format_number(own / winners).text, blame->noun);
    } else {
        g_string_append_printf(text, "%s %s %s against none", blame->verb,
                               count_format(figure, own).text, blame->noun);
    }
}

/* Misses come from more memory, or from a worse order of visiting it. The peaks tell which. */
static void append_memory(const Lead *lead, Cause cause, GString *text) {
    const double own = contestant_peak_bytes(lead->runner_up);
    const double winners = contestant_peak_bytes(lead->ahead[0]);
    if (figure_info[cause.figures[0]].blame.is_of_memory && own >= 2 * winners) {
        g_string_append_printf(text, ", in %s of memory against %s", format_bytes(own).text,
                               format_bytes(winners).text);
    }
}

char *cause_describe(const CaseResult *case_result) {
    if (case_result == NULL) {
        return NULL;
    }
    const Lead *lead = &case_result->lead;
    const ContestantResult *loser = lead->runner_up;
    const Cause cause = cause_find(loser, lead->ahead[0], lead->margin.ratio.middle);
    g_autofree char *input = case_describe_input(case_result);
    g_autofree char *gap =
        g_strdup_printf("takes %s× as long as %s", format_number(lead->margin.ratio.middle).text,
                        lead->ahead[0]->label);
    GString *text = g_string_new(NULL);
    if (cause.count == 0) {
        g_string_printf(
            text,
            "The counts do not show why. On %s, %s %s, and none of its counts is larger "
            "by enough to account for that.",
            input, loser->label, gap);
        return g_string_free(text, FALSE);
    }
    g_string_printf(text, "Why: %s ", loser->label);
    if (*loser->drawback != '\0') {
        g_string_append_printf(text, "%s, so it ", loser->drawback);
    }
    append_effects(cause, text);
    g_string_append_printf(text, ". On %s it %s", input, gap);
    for (guint i = 0; i < cause.count; i++) {
        g_string_append(text, i + 1 < cause.count ? ", " : ", and ");
        append_count(lead, cause.figures[i], text);
    }
    append_memory(lead, cause, text);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

char *cause_in_short(const ContestantResult *loser, const ContestantResult *winner, double ratio) {
    const Cause cause = cause_find(loser, winner, ratio);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s takes %s× as long as %s", loser->label, format_ratio(ratio).text,
                    winner->label);
    g_string_append(text, cause.count > 0 ? ": it " : ", and the counts do not show why");
    append_effects(cause, text);
    return g_string_free(text, FALSE);
}
