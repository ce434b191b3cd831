#include "bench/present/questions.h"

#include <math.h>

#include "bench/present/counts.h"
#include "bench/present/lead.h"
#include "bench/present/tables.h"

/* The sizes of one series at which one side wins, and its least and greatest lead there. */
typedef struct {
    GArray *sizes; /* of guint: indexes into the series */
    double least, most;
} Wins;

static Wins wins_of(const Series *series, const char *side) {
    Wins wins = {g_array_new(FALSE, FALSE, sizeof(guint)), INFINITY, 0};
    for (guint i = 0; i < series->cases->len; i++) {
        const Lead lead = lead_of(series_case(series, i));
        if (lead_has_winner(&lead) && lead.tied[0]->name == side) {
            g_array_append_val(wins.sizes, i);
            wins.least = fmin(wins.least, lead.margin.ratio.middle);
            wins.most = fmax(wins.most, lead.margin.ratio.middle);
        }
    }
    return wins;
}

static Formatted cells_at(const Series *series, guint index) {
    return format_count((uint64_t)series_case(series, index)->cells);
}

/* Nothing if it wins at every size. */
static void append_sizes(const Series *series, const GArray *sizes, GString *text) {
    const guint first = g_array_index(sizes, guint, 0);
    const guint last = g_array_index(sizes, guint, sizes->len - 1);
    if (sizes->len == series->cases->len) {
        return;
    }
    if (last - first + 1 == sizes->len && sizes->len > 1) {
        g_string_append_printf(text, " from %s to %s", cells_at(series, first).text,
                               cells_at(series, last).text);
    } else {
        for (guint i = 0; i < sizes->len; i++) {
            g_string_append_printf(text, "%s%s",
                                   i == 0 ? " at " : format_list_separator(i, sizes->len),
                                   cells_at(series, g_array_index(sizes, guint, i)).text);
        }
    }
    g_string_append(text, series_case(series, last)->cells == 1 ? " cell" : " cells");
}

static void append_side(const GPtrArray *asking, const char *side, GString *text) {
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    for (guint s = 0; s < asking->len; s++) {
        const Series *series = g_ptr_array_index(asking, s);
        const Wins wins = wins_of(series, side);
        if (wins.sizes->len > 0) {
            GString *place = g_string_new(NULL);
            g_string_printf(place, "on %s", series_describe_input(series));
            append_sizes(series, wins.sizes, place);
            g_string_append_printf(place, " (%s×", format_number(wins.least).text);
            if (strcmp(format_number(wins.least).text, format_number(wins.most).text) != 0) {
                g_string_append_printf(place, " to %s×", format_number(wins.most).text);
            }
            g_ptr_array_add(places, g_string_free(g_string_append_c(place, ')'), FALSE));
        }
        g_array_unref(wins.sizes);
    }
    g_string_append_printf(text, places->len > 0 ? "%s wins " : "%s wins on none of these inputs",
                           side);
    for (guint i = 0; i < places->len; i++) {
        g_string_append_printf(text, "%s%s", format_list_separator(i, places->len),
                               (const char *)g_ptr_array_index(places, i));
    }
    g_string_append(text, ". ");
}

/* Only sizes with a clear winner count, so noise cannot invent a crossing. */
static void append_crossings(const GPtrArray *asking, GString *text) {
    guint crossings = 0;
    for (guint s = 0; s < asking->len; s++) {
        const Series *series = g_ptr_array_index(asking, s);
        const char *leader = NULL;
        for (guint i = 0, last = 0; i < series->cases->len; i++) {
            const Lead lead = lead_of(series_case(series, i));
            if (!lead_has_winner(&lead)) {
                continue;
            }
            if (leader != NULL && leader != lead.tied[0]->name) {
                g_string_append_printf(text, "%s between %s and %s cells of %s",
                                       crossings++ == 0 ? "The lines cross" : ", and",
                                       cells_at(series, last).text, cells_at(series, i).text,
                                       series_describe_input(series));
            }
            leader = lead.tied[0]->name;
            last = i;
        }
    }
    g_string_append(text, crossings > 0 ? ". " : "");
}

/* The cases of one kind. A sentence names the first, and counts the others. */
typedef struct {
    guint count;
    const CaseResult *first;
} Tally;

/* What there is to say of all the cases together. */
typedef struct {
    GPtrArray *sides, *wins; /* the names, and how often each wins */
    Tally tied;
    Tally unfinished; /* with too few rounds for an interval, which show no tie either */
    const CaseResult *unanswered; /* the first in which a side has no time */
    const ContestantResult *missing;
    const CaseResult *counted; /* of those with counts, the one with the widest lead */
} Survey;

static void survey_case(const CaseResult *case_result, Survey *survey) {
    const Lead lead = lead_of(case_result);
    if (lead.tie_count > 1) {
        Tally *tally = isnan(lead.margin.ratio.low) ? &survey->unfinished : &survey->tied;
        if (tally->count++ == 0) {
            tally->first = case_result;
        }
    }
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        guint side = survey->sides->len;
        if (contestant_is_yardstick(one)) {
            continue;
        }
        if (!g_ptr_array_find(survey->sides, one->name, &side)) {
            side = survey->sides->len;
            g_ptr_array_add(survey->sides, (gpointer)one->name);
            g_ptr_array_add(survey->wins, NULL);
        }
        survey->wins->pdata[side] =
            GSIZE_TO_POINTER(GPOINTER_TO_SIZE(survey->wins->pdata[side]) +
                             (lead_has_winner(&lead) && lead.tied[0] == one));
        if (!one->timed && survey->missing == NULL) {
            survey->unanswered = case_result;
            survey->missing = one;
        }
    }
    if (lead_has_winner(&lead) && contestant_has_counts(lead.tied[0]) &&
        contestant_has_counts(lead.runner_up) &&
        (survey->counted == NULL ||
         lead.margin.ratio.middle > lead_of(survey->counted).margin.ratio.middle)) {
        survey->counted = case_result;
    }
}

static void append_tally(Tally tally, const char *before_others, const char *after_others,
                         GString *text) {
    g_autofree char *input = case_describe_input(tally.first);
    g_string_append(text, input);
    if (tally.count > 1) {
        g_string_append_printf(text, "%s%u%s", before_others, tally.count - 1, after_others);
    }
    g_string_append(text, ". ");
}

static void append_ties(const Survey *survey, GString *text) {
    if (survey->tied.count > 0) {
        const Lead tie = lead_of(survey->tied.first);
        lead_append_names(&tie, text);
        g_string_append(text, " tie on ");
        append_tally(survey->tied, ", and there is a tie on ", " more of the inputs", text);
    }
    if (survey->unfinished.count > 0) {
        g_string_append(text, "The rounds are too few for a verdict on ");
        append_tally(survey->unfinished, " and ", " more", text);
    }
}

static void append_cause(const CaseResult *case_result, GString *text) {
    const Lead lead = lead_of(case_result);
    const ContestantResult *loser = lead.runner_up;
    g_autofree char *input = case_describe_input(case_result);
    g_string_append_printf(text, "\nWhy, on %s: %s runs %s× the instructions", input, loser->name,
                           format_number(loser->highest.figures[FIGURE_INSTRUCTIONS] /
                                         lead.tied[0]->highest.figures[FIGURE_INSTRUCTIONS])
                               .text);
    g_string_append_printf(text, *loser->hottest != '\0' ? " (%s). " : "%s. ", loser->hottest);
    counts_append_difference((const char *const[]){loser->name, lead.tied[0]->name},
                             (const Sample[]){loser->highest, lead.tied[0]->highest}, text);
}

static void append_ladder(const CaseResult *case_result, GString *text) {
    g_autofree char *input = case_describe_input(case_result);
    g_autoptr(GPtrArray) rungs = case_ladder(case_result);
    g_string_append_printf(text, "On %s, from %s, each step over the one before:", input,
                           ((const ContestantResult *)g_ptr_array_index(rungs, 0))->name);
    for (guint i = 1; i < rungs->len; i++) {
        const ContestantResult *rung = g_ptr_array_index(rungs, i);
        g_autofree char *gain = rung_describe(rung);
        g_string_append_printf(text, " %s %s%s", rung->name, gain, i + 1 < rungs->len ? "," : ". ");
    }
}

char *question_answer(const GPtrArray *asking) {
    GString *text = g_string_new(NULL);
    g_autoptr(GPtrArray) races = g_ptr_array_new();
    g_autoptr(GPtrArray) sides = g_ptr_array_new();
    g_autoptr(GPtrArray) wins = g_ptr_array_new();
    Survey survey = {.sides = sides, .wins = wins};
    for (guint s = 0; s < asking->len; s++) {
        const Series *series = g_ptr_array_index(asking, s);
        const CaseResult *largest = series_case(series, series->cases->len - 1);
        if (case_is_ladder(largest)) {
            append_ladder(largest, text);
            continue;
        }
        g_ptr_array_add(races, (gpointer)series);
        for (guint i = 0; i < series->cases->len; i++) {
            survey_case(series_case(series, i), &survey);
        }
    }
    /* The side that wins most often comes first. Of many sides, only the winners are named. */
    for (const bool few = sides->len <= 2; sides->len > 0;) {
        guint best = 0;
        for (guint i = 1; i < sides->len; i++) {
            best =
                GPOINTER_TO_SIZE(wins->pdata[i]) > GPOINTER_TO_SIZE(wins->pdata[best]) ? i : best;
        }
        const char *side = g_ptr_array_steal_index(sides, best);
        if (g_ptr_array_steal_index(wins, best) != NULL || few) {
            append_side(races, side, text);
        }
    }
    append_crossings(races, text);
    append_ties(&survey, text);
    if (survey.missing != NULL) {
        g_autofree char *input = case_describe_input(survey.unanswered);
        g_string_append_printf(text, "On %s, %s has no time (%s: %s). ", input,
                               survey.missing->name, status_names[survey.missing->status],
                               survey.missing->note);
    }
    g_string_truncate(text, text->len - (text->len > 0));
    if (survey.counted != NULL) {
        append_cause(survey.counted, text);
    }
    return g_string_free(text, FALSE);
}
