/* Each submission's slowest case against the time limit, by expected verdict. */
#pragma once

#include "bench/kattis/verification.h"
#include "bench/report/charts/bar_chart.h"

/* The chart has no bars if no submission has run. */
BarChart *limit_chart_new(const Verification *verification);
