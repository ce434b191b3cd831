/* What compared results shows, in sentences computed from it. Each function returns an array of
 * strings; the part of one before a tab is its lead. */
#pragma once

#include "bench/analyze/results.h"

/* Failures, design questions, changes against another build, and winners. */
GPtrArray *findings_list(const Results *results);

/* How far the figures can be trusted: the controls' noise, and unpaired runs. */
GPtrArray *findings_caveats(const Results *results);
