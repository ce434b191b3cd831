/* Which of a gallery's charts are drawn: those that a user names, or else the main ones. */
#pragma once

#include "bench/report/charts/charts.h"

typedef enum {
    CHOOSE_QUESTION, /* its figure or ladder, by any part of its text in either case */
    CHOOSE_WORKLOAD, /* its charts, by its name or that of one of its sizes */
} ChooseBy;

/* Adds the charts that match to the set `chosen`. `wanted` may be NULL. Fails, and lists the
 * choices, if one of its texts matches no chart. */
bool charts_choose(const Gallery *gallery, ChooseBy by, GStrv wanted, GHashTable *chosen,
                   GError **error);

/* Adds to the set `chosen` one figure for each question, each sweep or ladder that asks none, and
 * each problem that has other workloads. A sweep over sizes gets two, and commands get the spread
 * of their runs. It also adds every trend. */
void charts_choose_main(const Results *results, const Gallery *gallery, GHashTable *chosen);
