/* The input that `gridlab explain` takes when it is given none. */
#pragma once

#include "bench/core/task/task.h"

/* The judge's worst; or in a folder, the first workload's largest input of at most a megabyte. NULL
 * after a failure. */
Input *usual_input(const Task *task, GError **error);
