/* Compared results as one HTML page that needs no other file. */
#pragma once

#include "bench/report/charts/bar_chart.h"

#define REPORT_TITLE "gridlab report"

/* What a problem's variant does, in a phrase. NULL if there is none of that name. */
typedef const char *VariantIdea(const char *problem, const char *name);

/* `opening` comes before all else, or is NULL. `download` is what download_finish gave for these
 * results. NULL after a failure. */
GString *report_make(const Results *results, const BarChart *opening, const char *download,
                     VariantIdea *idea, GError **error);
