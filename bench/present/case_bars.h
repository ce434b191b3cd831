/* The bar charts of one workload. */
#pragma once

#include "bench/chart/bar_chart.h"

/* Each of the cases must have a baseline. */
typedef BarChart *CaseBars(const CaseResult *const *cases, guint count, Palette *palette);

CaseBars speedup_bars; /* of one or more sizes */
CaseBars phase_bars;   /* of several phases */

/* Of one case. */
CaseBars ladder_bars, counts_bars, memory_bars, spread_bars;

/* A case's whole table, with a bar for each time. It has no captions, and needs no baseline. */
BarChart *time_bars(const CaseResult *case_result, Palette *palette);
