/* The table that sums up a series. */
#pragma once

#include "bench/lab/analyze/series.h"
#include "bench/report/text/text_table.h"

/* For one along the size, and for one along a parameter. */
void series_append_growth_table(const Series *series, TextStyle style, GString *out);
void series_append_winner_table(const Series *series, TextStyle style, GString *out);
