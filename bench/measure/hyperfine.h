/* Timing commands with hyperfine, each once and in the order given. */
#pragma once

#include "bench/support/child.h"
#include "bench/support/terms.h"

/* Finds hyperfine, and what it can do. Call it first. */
bool hyperfine_open(GError **error);

typedef struct {
    GStrv argv;
    const char *input; /* for its standard input, through the launcher; or NULL */

    /* What hyperfine_run found. */
    Sample sample;
    bool failed;
} TimedCommand;

/* If the time limit ends the call, `*finished` is below `count`, and the next command had been
 * running for `*stuck_seconds`. */
bool hyperfine_run(TimedCommand *commands, guint count, ChildLimits limits, guint *finished,
                   double *stuck_seconds, GError **error);
