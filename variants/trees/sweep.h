/* The order in which the `simd` variant plays its tiles and years. */
#pragma once

#include "variants/trees/lanes.h"

/* Returns false when memory runs out. */
bool sweep_years(const Lanes *lanes, const Job *job, Steps years);

/* How many threads a field of this size can keep busy. */
uint32_t sweep_parts(const Lanes *lanes, uint32_t threads);
