/* The parts of a bar chart that has a row for each contestant. */
#pragma once

#include "bench/report/charts/bar_chart.h"

/* Takes the title. */
void bars_set_captions(BarChart *chart, char *title, const CaseResult *case_result);

/* Its row has its colour, and its label in the first cell. */
Bar *bars_add_contestant(BarChart *chart, const CaseResult *case_result,
                         const ContestantResult *contestant, Estimate value);

/* Each is empty if the contestant has no such figure. */
const char *bars_time_cell(BarChart *chart, const ContestantResult *one);
const char *bars_rate_cell(BarChart *chart, const CaseResult *case_result,
                           const ContestantResult *one);
const char *bars_count_cell(BarChart *chart, const ContestantResult *one, Figure figure);
