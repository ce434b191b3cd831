/* Measuring a count that `hunt` can maximize. These counts are a built-in problem's `metrics`, and
 * not those of core/base/figures.h. */
#pragma once

#include "engine/problem.h"

/* The metric's value for one input. A large one is given up, with GRIDLAB_DECLINED, after an
 * interrupt or once clock_seconds() passes the deadline. */
gridlab_status metric_measure(const Metric *metric, const Instance *instance, double deadline,
                              uint64_t *value, gridlab_error *error);
