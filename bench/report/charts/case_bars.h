/* What each bar chart of a workload shows: its title, its rows and their cells. */
#pragma once

#include "bench/lab/analyze/series.h"
#include "bench/report/charts/bar_chart.h"

/* A function that makes one kind of chart. Each of the cases must have a baseline. */
typedef BarChart *CaseBars(const CaseResult *const *cases, guint count, Palette *palette);

CaseBars phase_bars; /* shows one case for each phase of a workload */

/* Each of these shows only the first case. */
CaseBars speedup_bars, ladder_bars, counts_bars, memory_bars, spread_bars;

/* A case's whole table, with a bar for each time. It has no captions, and needs no baseline. */
BarChart *time_bars(const CaseResult *case_result, Palette *palette);

/* The speed-ups in those of a series' cases that have a baseline. */
BarChart *series_speedup_bars(const Series *series, const CaseResult *const *cases, guint count,
                              Palette *palette);
