/* What `gridlab run` does with a contest package before it races the accepted submissions. */
#pragma once

#include "bench/chart/bar_chart.h"
#include "bench/cli/command.h"

/* Surveys every submission, prints the table, and writes verdicts.csv and charts/time-limit.svg
 * into `folder`. Returns that chart, or NULL after a failure. */
BarChart *run_package(Call *call, const Task *task, const char *folder, GError **error);
