/* A question that a suite asks, such as "DFS or BFS?", with the wins of each side over all the
 * workloads that ask it. */
#pragma once

#include "bench/lab/analyze/series.h"

/* One side of a question: the contestants that have one label, and how they fare over those
 * workloads. */
typedef struct {
    const char *label;
    const char *variant, *problem; /* of its first contestant, which gives it its colour */
    guint wins;
    Span lead; /* the speed-ups by which it wins */
    /* The case that explains its lead; or NULL. Among the cases that have counts and that it wins,
     * under that one build, this is the one with the widest lead. */
    const CaseResult *counted;
} QuestionSide;

/* How many of the question's cases have one kind of lead or of agreement, and the first of them. */
typedef struct {
    guint count;
    const CaseResult *first;
} CasesOfLead;

typedef struct {
    const char *text;
    GPtrArray *ladders; /* of CaseResult: the last of each series that is a ladder */
    GPtrArray *series;  /* of Series: all but the ladders. The fields below are about these. */
    guint inputs;       /* the number of their cases */
    bool has_time;      /* in any of them */
    GArray *sides;      /* of QuestionSide, with the most wins first */
    CasesOfLead by_lead[LEAD_KIND_COUNT]; /* of the cases in which no setup has a winner */
    CasesOfLead by_agreement[AGREEMENT_COUNT];
    const Consensus *widest;      /* that of the case with the most setups; NULL without any case */
    const CaseResult *unanswered; /* the first case in which a side has no time */
    const ContestantResult *missing;
} Question;

/* Returns an array of Question, in the order in which they are first asked. `all_series` is from
 * series_list, and must outlive them. */
GPtrArray *question_list(const GPtrArray *all_series);

static inline const QuestionSide *question_side(const Question *question, guint index) {
    return &g_array_index(question->sides, QuestionSide, index);
}
