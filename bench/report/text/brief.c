#include "bench/report/text/brief.h"

#include "bench/core/base/words.h"
#include "bench/lab/analyze/best_cases.h"
#include "bench/lab/analyze/lead.h"
#include "bench/lab/analyze/question.h"
#include "bench/report/text/consensus_text.h"
#include "bench/report/text/verdict_text.h"

static void add_span(TextTable *table, Span span) {
    GString *text = g_string_new(NULL);
    if (span.least <= span.most) {
        span_append(span, text);
    }
    g_ptr_array_add(table->cells, g_string_free(text, FALSE));
}

/* Only a question's first row has its text. */
static void add_answer(TextTable *table, const Question *question, guint *told, const char *answer,
                       Span lead, guint inputs) {
    if (inputs == 0) {
        return;
    }
    text_table_add(table, "%s", *told == 0 ? question->text : "");
    text_table_add(table, "%s", answer);
    add_span(table, lead);
    text_table_add(table, "%u of %u", inputs, question->inputs);
    *told += inputs;
}

static void add_question(TextTable *table, const Question *question) {
    guint told = 0;
    for (guint i = 0; i < question->sides->len; i++) {
        const QuestionSide *side = question_side(question, i);
        add_answer(table, question, &told, side->label, side->lead, side->wins);
    }
    g_autofree char *depends = g_strconcat("depends on ", consensus_factor(question->widest), NULL);
    add_answer(table, question, &told, depends, SPAN_EMPTY,
               question->by_agreement[AGREEMENT_DEPENDS].count);
    add_answer(table, question, &told, "no steady winner", SPAN_EMPTY, question->inputs - told);
}

static void append_answers(const Results *results, TextStyle style, GString *out) {
    g_autoptr(GPtrArray) all = series_list(results);
    g_autoptr(GPtrArray) questions = question_list(all);
    const char *everywhere = NULL;
    for (guint q = questions->len; q-- > 0;) {
        const Consensus *widest = ((const Question *)g_ptr_array_index(questions, q))->widest;
        if (widest == NULL) {
            g_ptr_array_remove_index(questions, q); /* it is only a ladder */
        } else {
            everywhere = everywhere == NULL || strcmp(everywhere, consensus_everywhere(widest)) == 0
                             ? consensus_everywhere(widest)
                             : "";
        }
    }
    if (questions->len == 0) {
        return;
    }
    g_autofree char *winner = g_strconcat("winner", everywhere, NULL);
    TextTable table =
        text_table_with_header("llrr", WORDS("question", winner, "speed-up", "inputs"));
    for (guint q = 0; q < questions->len; q++) {
        add_question(&table, g_ptr_array_index(questions, q));
    }
    text_table_finish(&table, style, g_string_append_c(out, '\n'));
}

static void add_fastest(TextTable *table, const CaseResult *case_result) {
    const Lead *lead = &case_result->lead;
    const ContestantResult *rival = lead->runner_up != NULL ? lead_rival(case_result) : NULL;
    GString *names = g_string_new(NULL);
    lead_append_names(lead, names);
    if (case_result->consensus->agreement == AGREEMENT_DEPENDS) {
        g_string_printf(names, "depends on %s", consensus_factor(case_result->consensus));
    }
    text_table_add(table, "%s", case_result->problem);
    g_ptr_array_add(table->cells, g_string_free(names, FALSE));
    text_table_add(table, "%s", format_time(lead->ahead[0]->time.middle).text);
    const bool has_rival = rival != NULL && !lead_includes(lead, rival);
    add_span(table, has_rival
                        ? consensus_span(case_result->consensus, lead->ahead[0]->name, rival->name)
                        : SPAN_EMPTY);
    text_table_add(table, "%s", has_rival ? rival->label : "");
    g_ptr_array_add(table->cells, case_workload_without_build(case_result));
}

void brief_append(const Results *results, TextStyle style, GString *out) {
    append_answers(results, style, out);
    g_autoptr(GPtrArray) cases = best_cases_list(results);
    TextTable table = text_table_with_header(
        "llrrll", WORDS("problem", "fastest", "time", "speed-up", "over", "on"));
    bool has_rows = false;
    for (guint c = 0; c < cases->len; c++) {
        const CaseResult *case_result = g_ptr_array_index(cases, c);
        if (case_result->lead.ahead_count > 0) {
            add_fastest(&table, case_result);
            has_rows = true;
        }
    }
    text_table_finish(&table, style, has_rows ? g_string_append_c(out, '\n') : out);
}
