/* A hunt in a built-in problem. It changes instances with the problem's own `mutate`, for a time or
 * for one of the problem's counts. */
#pragma once

#include "bench/tools/hunt/hunt.h"

/* The hook `plan_hunt`. */
bool builtin_plan_hunt(Hunt *hunt, GError **error);
