/* Compared results as one HTML page that needs no other file. */
#pragma once

#include "bench/analyze/results.h"

/* Every report has this near its start. */
#define REPORT_MARK "<meta name=\"generator\" content=\"gridlab\">"

/* NULL after a failure. */
GString *report_make(const Results *results, GError **error);
