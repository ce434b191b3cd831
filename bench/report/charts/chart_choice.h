/* The charts that a user asks for by name. */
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
