/* Compared results as one HTML page that needs no other file. */
#pragma once

#include "bench/analyze/results.h"

#define REPORT_TITLE "gridlab report"

/* NULL after a failure. */
GString *report_make(const Results *results, GError **error);
