/* What `gridlab diff --history` prints. */
#pragma once

#include "bench/report/text/output.h"
#include "bench/tools/diff/history.h"

/* Also draws a chart for each input, under that name or, if it is NULL, a new one. */
bool history_print(const History *history, const Results *results, OutputFormat format,
                   const char *chart_name, GError **error);
