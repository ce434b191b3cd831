/* Who races in a case. */
#pragma once

#include "bench/lab/plan/case.h"

/* Fills in the case's contestants. It may leave none. */
bool contestants_choose(Case *bench_case, const Choices *choices, GError **error);
