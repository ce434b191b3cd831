/* The names of charts' files. */
#pragma once

#include "bench/report/charts/charts.h"

/* Sets the name of each Chart. */
void charts_name(const GPtrArray *charts);
