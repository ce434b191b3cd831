/* The charts that are drawn unless others are asked for. */
#pragma once

#include "bench/report/charts/charts.h"

/* Adds to the set `chosen` one figure for each question, each sweep or ladder that asks none, and
 * each problem that has other workloads. */
void charts_choose_main(const Results *results, const Gallery *gallery, GHashTable *chosen);
