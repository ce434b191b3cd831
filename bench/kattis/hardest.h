/* The few cases of a package on which its accepted submissions are raced. */
#pragma once

#include "bench/kattis/verification.h"

/* Their names, which last as long as the task. They are chosen once and kept in the cache, so that
 * a resumed run finds the same. `verification` has run; if it is NULL, one is run when that is
 * needed. NULL after a failure.
 *
 * It also sets the task's `racing_variants` to the solutions that neither give a wrong answer nor
 * crash on any case. A wrong one could otherwise win on the few cases that are raced. */
char *const *hardest_cases(const Task *task, const Verification *verification, GError **error);
