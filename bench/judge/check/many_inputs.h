/* The small random tests of a program whose runtime is slow to start, all in one process. */
#pragma once

#include "bench/judge/check/batch.h"

/* Only right answers go into the batch. Any other test is left to a process of its own, so no
 * failure is ever due to this shortcut. */
bool many_inputs_run(Batch *batch, GError **error);
