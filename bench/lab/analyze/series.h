/* The cases of a workload that differ in one dimension. A sweep of one list is one series. Crossed
 * lists make one for each value of the other lists. */
#pragma once

#include "bench/lab/analyze/curve.h"
#include "bench/lab/analyze/dimension.h"

/* Two numbers with different winners, and none between them with a winner. So noise cannot invent a
 * crossing. */
typedef struct {
    guint before, after; /* indexes into the series */
} Crossing;

/* A workload without a list is a series of one case, along the size. */
typedef struct {
    const char *workload;
    char *name; /* that, and of crossed lists the other values: "blobs (64 cells)" */
    char *held; /* all that its cases have in common: "64 cells, level 2"; may be empty */
    Dimension along;
    bool has_words;      /* among its values, which then keep their order and never cross */
    bool winner_changes; /* also among words */
    GPtrArray *cases;    /* of CaseResult, smallest first */
    GPtrArray *curves;   /* of Curve, fastest at the end first */
    GHashTable *curve_index;
    GArray *crossings; /* of Crossing, smallest first */
} Series;

/* Of compared results, which must outlive them. Each case is in exactly one. Of crossed lists, they
 * run along one in which the winner changes, else along numbers, else along the longest. */
GPtrArray *series_list(const Results *results);

/* The same, but along the size wherever that varies. */
GPtrArray *series_list_by_size(const Results *results);

/* For those two. `held` are all its other dimensions, and `crossed` those of them that vary in its
 * sweep. It sorts the cases. */
Series *series_new(GPtrArray *cases, Dimension along, const GArray *held, const GArray *crossed);
void series_free(Series *series);
bool case_is_swept(const CaseResult *case_result);

/* The last case with a winner, else the last with a rival, else the last. */
const CaseResult *series_telling_case(const Series *series);

/* The label of who wins at that index; or NULL. */
const char *series_winner(const Series *series, guint index);

/* Of guint: the indexes at which that contestant wins. */
GArray *series_wins(const Series *series, const char *label);

/* The fastest curve whose time for each unit of work rises with the size; or NULL. */
const Curve *series_cliff(const Series *series);

/* NULL if it has none. */
const Curve *series_curve(const Series *series, const ContestantResult *contestant);

/* Its label, and its run if the series has several. A new string. */
char *curve_label(const Series *series, const Curve *curve);

static inline const Curve *series_curve_at(const Series *series, guint index) {
    return g_ptr_array_index(series->curves, index);
}

static inline const CaseResult *series_case(const Series *series, guint index) {
    return g_ptr_array_index(series->cases, index);
}
