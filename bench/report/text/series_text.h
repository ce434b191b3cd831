/* What a series shows, in words: who wins where, and where that changes. */
#pragma once

#include "bench/lab/analyze/series.h"

/* Appends sentences on who wins the series, where that changes, and whose time per unit of work
 * rises with the size. */
void series_append_finding(const Series *series, GString *text);

/* For a title: where its winner changes, or else what its curves show. A new string. */
char *series_in_short(const Series *series);

/* The titles of the two charts of a series along the size: how its whole times grow, and where the
 * time for a unit of work rises. Both are new strings. */
char *series_describe_growth(const Series *series);
char *series_describe_cost(const Series *series);

/* The values at these indexes, of guint: "from 64 to 4,096 cells" or "at density 10 and 90". */
void series_append_places(const Series *series, const GArray *indexes, GString *text);

/* "between 64 and 4,096 cells" or "between density 40 and 50" */
void crossing_append(const Series *series, Crossing crossing, GString *text);

/* "The winner changes from dfs to bfs between density 40 and 50" */
void crossing_append_change(const Series *series, Crossing crossing, GString *text);
