/* Calling a function in a copy of this process, so that its crash or hang does not end gridlab. */
#pragma once

#include "bench/core/base/failure.h"
#include "bench/core/libexec/guard.h"

/* `work` gets a copy of `data`, and what it has written there comes back however it ends. It must
 * not use OpenMP if this process has. Fails only if there is no process, or after an interrupt. */
bool forked_call(void (*work)(void *data), void *data, size_t bytes, double seconds,
                 GuardReport *ending, GError **error);
