#include "bench/lab/analyze/question.h"

#include <math.h>

#include "bench/core/base/sorting.h"
#include "bench/lab/analyze/ladder.h"

static void free_question(gpointer item) {
    Question *question = item;
    g_ptr_array_unref(question->ladders);
    g_ptr_array_unref(question->series);
    g_array_unref(question->sides);
    g_free(question);
}

static QuestionSide *side_for(const Question *question, const char *problem,
                              const ContestantResult *one) {
    guint index = 0;
    while (index < question->sides->len && question_side(question, index)->label != one->label) {
        index++;
    }
    if (index == question->sides->len) {
        const QuestionSide side = {
            .label = one->label, .variant = one->name, .problem = problem, .lead = SPAN_EMPTY};
        g_array_append_val(question->sides, side);
    }
    return &g_array_index(question->sides, QuestionSide, index);
}

static void offer_counts(QuestionSide *side, const CaseResult *case_result) {
    const Lead *lead = &case_result->lead;
    if (contestant_instructions(lead->ahead[0]) > 0 && contestant_has_counts(lead->runner_up) &&
        (side->counted == NULL ||
         lead->margin.ratio.middle > side->counted->lead.margin.ratio.middle)) {
        side->counted = case_result;
    }
}

static void tally_sides(Question *question, const CaseResult *case_result) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (contestant_is_yardstick(one)) {
            continue;
        }
        QuestionSide *side = side_for(question, case_result->problem, one);
        if (one == case_winner(case_result)) {
            const Span lead = case_result->consensus->lead;
            side->wins++;
            side->lead = span_with(span_with(side->lead, lead.least), lead.most);
        }
        if (case_result->lead.kind == LEAD_CLEAR && one == case_result->lead.ahead[0]) {
            offer_counts(side, case_result);
        }
        if (!one->timed && question->missing == NULL) {
            question->unanswered = case_result;
            question->missing = one;
        }
    }
}

static void count_case(CasesOfLead *tally, const CaseResult *case_result) {
    if (tally->count++ == 0) {
        tally->first = case_result;
    }
}

static void tally_case(Question *question, const CaseResult *case_result) {
    const Consensus *consensus = case_result->consensus;
    question->inputs++;
    question->has_time |= case_result->lead.kind != LEAD_NO_TIME;
    for (guint i = 0; i < consensus->cases->len; i++) {
        tally_sides(question, consensus_case(consensus, i));
    }
    count_case(&question->by_agreement[consensus->agreement], case_result);
    if (consensus->agreement == AGREEMENT_NONE) {
        count_case(&question->by_lead[consensus->weakest], case_result);
    }
    if (question->widest == NULL || consensus->setups->len > question->widest->setups->len) {
        question->widest = consensus;
    }
}

static void add_series(Question *question, Series *series) {
    CaseResult *largest = g_ptr_array_index(series->cases, series->cases->len - 1);
    if (case_is_ladder(largest)) {
        g_ptr_array_add(question->ladders, largest);
        return;
    }
    g_ptr_array_add(question->series, series);
    for (guint i = 0; i < series->cases->len; i++) {
        tally_case(question, series_case(series, i));
    }
}

static gint most_wins_first(gconstpointer a, gconstpointer b) {
    return smaller_first(((const QuestionSide *)b)->wins, ((const QuestionSide *)a)->wins);
}

GPtrArray *question_list(const GPtrArray *all_series) {
    GPtrArray *list = g_ptr_array_new_with_free_func(free_question);
    g_autoptr(GHashTable) by_text = g_hash_table_new(NULL, NULL);
    for (guint s = 0; s < all_series->len; s++) {
        Series *series = g_ptr_array_index(all_series, s);
        const char *text = series_case(series, 0)->question;
        if (*text == '\0') {
            continue;
        }
        Question *question = g_hash_table_lookup(by_text, text);
        if (question == NULL) {
            question = g_new(Question, 1);
            *question = (Question){.text = text,
                                   .ladders = g_ptr_array_new(),
                                   .series = g_ptr_array_new(),
                                   .sides = g_array_new(FALSE, FALSE, sizeof(QuestionSide))};
            g_hash_table_insert(by_text, (gpointer)text, question);
            g_ptr_array_add(list, question);
        }
        add_series(question, series);
    }
    for (guint q = 0; q < list->len; q++) {
        g_array_sort(((Question *)g_ptr_array_index(list, q))->sides, most_wins_first);
    }
    return list;
}
