/* Doing numbered pieces of work on a few threads. It is for waiting on several children at once,
 * and never for anything that is timed against a rival. */
#pragma once

#include "bench/core/base/failure.h"

/* Does one piece. Once it has returned false, with or without an error, no further piece is
 * started. */
typedef bool PoolWork(void *context, guint index, GError **error);

/* Starts the pieces in order, and shows the progress under `label`. With one piece, or called from
 * such a piece, it works on the caller's thread alone. Fails with the earliest piece's error. */
bool pool_run(guint count, PoolWork *work, void *context, const char *label, GError **error);
