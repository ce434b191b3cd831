/* Timing commands with hyperfine, each once and in the order given. hyperfine has no limits, sees
 * no output, and counts waits for a CPU. So it starts each command through the guard, whose own
 * share is taken off again. */
#pragma once

#include "bench/core/base/terms.h"
#include "bench/core/process/child.h"

/* Finds hyperfine, and what it can do. Call it first. */
bool hyperfine_open(GError **error);

typedef struct {
    char *orders, *output, *report_file; /* files of the scratch folder */

    /* What hyperfine_run found. */
    Sample sample;
    GuardReport report;
} TimedRun;

/* `flush_branches` and `watches_sleep` are as in core/libexec/orders.h. Clear the run whether or
 * not this succeeds. */
bool timed_run_prepare(TimedRun *run, const ChildCommand *command, uint64_t flush_branches,
                       bool watches_sleep, GError **error);
void timed_run_clear(gpointer item);

/* A run that passes its limit on time is the last: `*finished` counts it and those before. */
bool hyperfine_run(TimedRun *runs, guint count, guint *finished, GError **error);
