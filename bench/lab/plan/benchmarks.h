/* The suite for a race of Google Benchmark programs. It is made from the names that they list. */
#pragma once

#include "bench/core/subject/runner.h"
#include "bench/lab/plan/choices.h"

/* The programs are the user's code among the choices. If they race each other's builds, each
 * benchmark that any of them has is a workload. For a lone program under MATCH_EACH_OTHER, the
 * benchmarks with the same arguments are one. `filter` is the programs' own, and may be NULL.
 * Returns NULL after a failure. */
Suite *suite_of_benchmarks(const Choices *choices, const char *filter, GError **error);

/* Whether the program that has just run says that its filter matches no benchmark. */
bool benchmarks_none_matched(const Runner *runner);
