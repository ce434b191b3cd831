/* A suite's question, with a tally of all the workloads that ask it. */
#pragma once

#include "bench/lab/analyze/series.h"

/* The contestants of one label, and how they fare over those workloads. */
typedef struct {
    const char *label;
    const char *variant, *problem; /* of the first, which gives it its colour */
    guint wins;
    double least, most; /* of its leads */
} Side;

/* The cases that have one kind of lead. */
typedef struct {
    guint count;
    const CaseResult *first;
} Tally;

typedef struct {
    const char *text;
    GPtrArray *ladders; /* of CaseResult: the last of each series that is a ladder */
    GPtrArray *series;  /* the other workloads, which the rest is about */
    guint inputs;       /* their cases */
    bool has_time;      /* in any of them */
    GArray *sides;      /* of Side, with the most wins first */
    Tally by_lead[LEAD_KIND_COUNT];
    const CaseResult *unanswered; /* the first case in which a side has no time */
    const ContestantResult *missing;
    const CaseResult *counted; /* of the cases with counts, the one with the widest lead */
} Question;

/* Of the result of series_list, which must outlive them. They come in the order met. */
GPtrArray *question_list(const GPtrArray *all_series);

static inline const Side *question_side(const Question *question, guint index) {
    return &g_array_index(question->sides, Side, index);
}
