/* Each submission's slowest case against the time limit, by expected verdict. */
#pragma once

#include "bench/chart/bar_chart.h"
#include "bench/task/survey.h"

/* It has no bars if no submission has run. */
BarChart *limit_chart_new(const Survey *survey);
