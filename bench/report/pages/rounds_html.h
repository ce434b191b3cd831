/* What lies behind a bar in a page: its exact times, and each of its rounds. */
#pragma once

#include "bench/report/charts/bar_chart.h"

/* Of the row's contestant, or else of the two quickest in its case. A new string of plain text. */
char *rounds_describe_exactly(const Bar *bar);

/* A stroke for each round of the row's contestant, which must be timed, and their range in words.
 */
void rounds_html_append(const Bar *bar, GString *out);
