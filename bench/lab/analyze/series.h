/* A series is those cases of a workload that differ in only one dimension. A sweep over one list of
 * values is one series. A sweep over several lists, which are then called crossed, has a series
 * along one list for each combination of the others' values. */
#pragma once

#include "bench/lab/analyze/consensus.h"
#include "bench/lab/analyze/curve.h"
#include "bench/lab/analyze/dimension.h"

/* A place where the winner changes: two cases with different winners, and no case with a winner
 * between them. Each winner is shown by its intervals, so noise cannot invent a crossing. */
typedef struct {
    guint before, after; /* indexes into the series */
} Crossing;

/* A workload without a list is a series of one case, along the size. */
typedef struct {
    const char *workload;
    char *name; /* the workload, with the values of any crossed lists: "blobs (64 cells)" */
    char *held; /* all that its cases have in common: "64 cells, level 2"; may be empty */
    Dimension along;
    /* Some of its values are words. They then keep their order, and have no crossings. */
    bool has_words;
    bool winner_changes; /* it is set for words too, which have no crossings */
    GPtrArray *cases;    /* of CaseResult, smallest first */
    GPtrArray *curves;   /* of Curve, fastest at the end first */
    GHashTable *curve_index;
    GArray *crossings; /* of Crossing, smallest first */
    /* If it is a trend or a history (trend.h), the case that it follows; or NULL. */
    const CaseResult *trend_of;
    bool is_history;
} Series;

/* For trend.c, which fills in a series itself. The series takes a reference to the cases. */
Series *series_empty(const char *workload, GPtrArray *cases);
void series_sort_curves(Series *series);
void series_free(Series *series);

/* Returns an array of Series, in which each case of the compared results is exactly once. Of
 * the cases that differ only in their builds, it has the first, but curves for all. The results
 * must outlive it.
 *
 * Where lists are crossed, the series run along a list in which the winner changes. Failing that
 * they run along a list of numbers rather than words, and then along the longest. */
GPtrArray *series_list(const Results *results);

/* The same, but along the size wherever that varies. */
GPtrArray *series_list_by_size(const Results *results);

/* The case that best stands for the series: the last with a winner, else the last with a rival,
 * else the last. */
const CaseResult *series_telling_case(const Series *series);

/* The label of who wins at that index; or NULL. */
const char *series_winner(const Series *series, guint index);

/* Of guint: the indexes at which that contestant wins. */
GArray *series_wins(const Series *series, const char *label);

/* The fastest curve whose time for each unit of work rises with the size; or NULL. */
const Curve *series_cliff(const Series *series);

/* NULL if it has none. */
const Curve *series_curve(const Series *series, const ContestantResult *contestant);

/* Its label, and its build and its run if the series has several. A new string. */
char *curve_label(const Series *series, const Curve *curve);

static inline const Curve *series_curve_at(const Series *series, guint index) {
    return g_ptr_array_index(series->curves, index);
}

static inline const CaseResult *series_case(const Series *series, guint index) {
    return g_ptr_array_index(series->cases, index);
}
