/* The few cases of a package on which its accepted submissions are raced. */
#pragma once

#include "bench/kattis/survey.h"

/* Their names, which last as long as the task. They are chosen once and kept in the cache, so that
 * a resumed run finds the same. `survey` has run; if it is NULL, one is run when that is needed.
 * NULL after a failure. */
char *const *hardest_cases(const Task *task, const Survey *survey, GError **error);
