/* The inputs on which a class is ranked. */
#pragma once

#include "bench/judge/check/judging.h"
#include "bench/lab/plan/suites.h"

/* A suite of one workload, or NULL. A built-in problem's inputs are cut to `*percent` of their
 * steps, which becomes 100 if they cannot be. */
Suite *ranking_suite(const Judging *judging, guint *percent, GError **error);
