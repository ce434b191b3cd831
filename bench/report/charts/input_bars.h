/* The chart of several variants on several inputs, with one geometric mean for each variant. */
#pragma once

#include "bench/lab/analyze/input_set.h"
#include "bench/report/charts/bar_chart.h"

BarChart *input_bars(const InputSet *set, Palette *palette);
