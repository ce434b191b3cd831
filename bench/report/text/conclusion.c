#include "bench/report/text/conclusion.h"

#include <math.h>

#include "bench/lab/analyze/ladder.h"
#include "bench/report/text/consensus_text.h"
#include "bench/report/text/counts.h"
#include "bench/report/text/labels.h"
#include "bench/report/text/series_text.h"
#include "bench/report/text/verdict_text.h"

/* "on solid ice from 64 to 4,096 cells (2.00× to 3.00×)". The values are left out if it wins at all
 * of them. */
static char *describe_wins(const Series *series, const GArray *wins) {
    g_autofree char *input = series_describe_input(series);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "on %s", input);
    if (wins->len < series->cases->len) {
        series_append_places(series, wins, g_string_append_c(text, ' '));
    } else if (!dimension_is_size(series->along)) {
        g_string_append_printf(text, " whatever the %s", series->along.parameter);
    }
    Span all = SPAN_EMPTY;
    for (guint i = 0; i < wins->len; i++) {
        const Span lead = series_case(series, g_array_index(wins, guint, i))->consensus->lead;
        all = span_with(span_with(all, lead.least), lead.most);
    }
    span_append(all, g_string_append(text, " ("));
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

static void append_side(const Question *question, const char *side, GString *text) {
    const GPtrArray *asking = question->series;
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    for (guint s = 0; s < asking->len; s++) {
        const Series *series = g_ptr_array_index(asking, s);
        g_autoptr(GArray) wins = series_wins(series, side);
        if (wins->len > 0) {
            g_ptr_array_add(places, describe_wins(series, wins));
        }
    }
    g_string_append_printf(text, "%s wins%s %s", side, consensus_everywhere(question->widest),
                           places->len > 0 ? "" : "on none of these inputs");
    for (guint i = 0; i < places->len; i++) {
        g_string_append_printf(text, "%s%s", format_list_separator(i, places->len),
                               (const char *)g_ptr_array_index(places, i));
    }
    g_string_append(text, ". ");
}

static void append_crossings(const GPtrArray *asking, GString *text) {
    guint count = 0;
    for (guint s = 0; s < asking->len; s++) {
        const Series *series = g_ptr_array_index(asking, s);
        g_autofree char *input = series_describe_input(series);
        for (guint i = 0; i < series->crossings->len; i++) {
            g_string_append(text, count++ == 0 ? "The lines cross " : ", and ");
            crossing_append(series, g_array_index(series->crossings, Crossing, i), text);
            g_string_append_printf(text, " %s %s", dimension_is_size(series->along) ? "of" : "on",
                                   input);
        }
    }
    g_string_append(text, count > 0 ? ". " : "");
}

/* Ends a sentence about those cases, as in " on solid ice and 2 more. " */
static void append_inputs(CasesOfLead tally, GString *text) {
    g_autofree char *input = case_describe_input(tally.first);
    g_string_append_printf(text, " on %s", input);
    if (tally.count > 1) {
        g_string_append_printf(text, " and %u more", tally.count - 1);
    }
    g_string_append(text, ". ");
}

/* Describes the first few of the inputs whose setups agree in that way. */
static void append_unsettled(const Question *question, Agreement agreement, guint most,
                             GString *text) {
    guint count = 0;
    for (guint s = 0; s < question->series->len; s++) {
        const Series *series = g_ptr_array_index(question->series, s);
        for (guint i = 0; i < series->cases->len; i++) {
            const CaseResult *case_result = series_case(series, i);
            if (case_result->consensus->agreement == agreement && count++ < most) {
                g_autofree char *input = case_describe_input(case_result);
                g_string_append_printf(text, "On %s, ", input);
                consensus_append(case_result->consensus, text);
                g_string_append_c(text, ' ');
            }
        }
    }
    if (count > most) {
        g_string_append_printf(text, "It is like that on %u more of the inputs. ", count - most);
    }
}

static void append_unclear(const Question *question, GString *text) {
    const CasesOfLead tied = question->by_lead[LEAD_TIE];
    if (tied.count > 0) {
        lead_append_names(&tied.first->lead, text);
        g_autofree char *input = case_describe_input(tied.first);
        g_string_append_printf(text, " tie on %s", input);
        if (tied.count > 1) {
            g_string_append_printf(text, ", and there is a tie on %u more of the inputs",
                                   tied.count - 1);
        }
        g_string_append(text, ". ");
    }
    if (question->by_lead[LEAD_UNCLEAR].count > 0) {
        append_inputs(question->by_lead[LEAD_UNCLEAR],
                      g_string_append(text, "The winner is unclear"));
    }
    if (question->by_lead[LEAD_TOO_FEW_ROUNDS].count > 0) {
        append_inputs(question->by_lead[LEAD_TOO_FEW_ROUNDS],
                      g_string_append(text, "The rounds are too few for a verdict"));
    }
    if (question->missing != NULL) {
        g_autofree char *input = case_describe_input(question->unanswered);
        g_string_append_printf(text, "On %s, %s has no time (%s: %s). ", input,
                               question->missing->label, status_names[question->missing->status],
                               question->missing->note);
    }
}

static char *describe_gain(const CaseResult *case_result, const ContestantResult *rung) {
    if (!case_has_setups(case_result) || rung->step.verdict == VERDICT_NONE) {
        return rung_describe(rung);
    }
    GString *text = g_string_new(NULL);
    span_append(consensus_span(case_result->consensus, rung->name, rung->before->name), text);
    return g_string_free(text, FALSE);
}

static void append_ladder(const CaseResult *case_result, GString *text) {
    g_autofree char *input = case_describe_input(case_result);
    g_autoptr(GPtrArray) rungs = case_ladder(case_result);
    g_string_append_printf(text, "On %s, from %s, each step over the one before:", input,
                           ((const ContestantResult *)g_ptr_array_index(rungs, 0))->label);
    for (guint i = 1; i < rungs->len; i++) {
        const ContestantResult *rung = g_ptr_array_index(rungs, i);
        g_autofree char *gain = describe_gain(case_result, rung);
        g_string_append_printf(text, " %s %s%s", rung->label, gain,
                               i + 1 < rungs->len ? "," : ". ");
    }
}

char *conclusion_causes(const Question *question) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < question->sides->len; i++) {
        g_autofree char *cause = cause_describe(question_side(question, i)->counted);
        if (cause != NULL) {
            g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", cause);
        }
    }
    return text->len > 0 ? g_strdup(text->str) : NULL;
}

char *conclusion_in_full(const Question *question) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < question->ladders->len; i++) {
        append_ladder(g_ptr_array_index(question->ladders, i), text);
    }
    /* Of many sides, only the winners are named. */
    for (guint i = 0; i < question->sides->len; i++) {
        const bool is_plain_pair = question->sides->len <= 2 && question->widest->setups->len == 1;
        if (question_side(question, i)->wins > 0 || is_plain_pair) {
            append_side(question, question_side(question, i)->label, text);
        }
    }
    append_crossings(question->series, text);
    append_unsettled(question, AGREEMENT_DEPENDS, 2, text);
    append_unsettled(question, AGREEMENT_PARTLY, 1, text);
    append_unsettled(question, AGREEMENT_SLIGHT, 1, text);
    append_unclear(question, text);
    if (text->len > 0) {
        g_string_truncate(text, text->len - 1); /* the space after the last sentence */
    }
    g_autofree char *cause = conclusion_causes(question);
    if (cause != NULL) {
        g_string_append_printf(text, "\n%s", cause);
    }
    return g_string_free(text, FALSE);
}

/* Appends "plan wins on 2 of 3 inputs, by up to 40.0×; grid on 1, by 2.00×". */
static void append_wins_in_short(const Question *question, GString *text) {
    const QuestionSide *first = question_side(question, 0);
    const char *everywhere = consensus_everywhere(question->widest);
    g_string_append_printf(text, "%s wins", first->label);
    if (first->wins == question->inputs) {
        if (first->wins > 2) {
            g_string_append_printf(text, " on all %u inputs", first->wins);
        }
        g_string_append_printf(text, "%s%s, by ", first->wins == 2 ? " on both inputs" : "",
                               everywhere);
        span_append(first->lead, text);
        return;
    }
    for (guint i = 0; i < question->sides->len && question_side(question, i)->wins > 0; i++) {
        const QuestionSide *side = question_side(question, i);
        if (i == 0) {
            g_string_append_printf(text, " on %u of %u inputs%s", side->wins, question->inputs,
                                   everywhere);
        } else {
            g_string_append_printf(text, "; %s on %u", side->label, side->wins);
        }
        g_string_append_printf(text, ", by %s%s×",
                               side->lead.least < side->lead.most ? "up to " : "",
                               format_number(side->lead.most).text);
    }
    if (question->sides->len > 1 && question_side(question, 1)->wins == 0 && *everywhere == '\0') {
        g_string_append(text, "; no rival wins on any");
    }
}

char *conclusion_in_short(const Question *question) {
    const bool has_wins = question->sides->len > 0 && question_side(question, 0)->wins > 0;
    const guint depends = question->by_agreement[AGREEMENT_DEPENDS].count;
    const guint unsettled = question->by_agreement[AGREEMENT_PARTLY].count +
                            question->by_agreement[AGREEMENT_SLIGHT].count;
    GString *text = g_string_new(NULL);
    if (depends > 0 && 2 * question_side(question, 0)->wins <= question->inputs) {
        g_string_printf(text, "The answer depends on %s", consensus_factor(question->widest));
    } else if (has_wins) {
        append_wins_in_short(question, text);
        if (depends > 0) {
            g_string_append_printf(text, "; on %u it depends on %s", depends,
                                   consensus_factor(question->widest));
        }
    } else if (unsettled > 0) {
        g_string_printf(text, "No side has a clear lead%s", consensus_everywhere(question->widest));
    } else {
        g_string_assign(text, question->by_lead[LEAD_TOO_FEW_ROUNDS].count == question->inputs
                                  ? "The rounds are too few for an answer"
                                  : "No input has a clear winner");
    }
    return g_string_free(text, FALSE);
}
