/* Timing commands with hyperfine, each once and in the order given. hyperfine enforces no limits,
 * checks no output, and counts the time for which a program waits for a CPU. So it is made to start
 * each command through the guard (core/libexec/guard.c), which does the limiting, saves the output
 * and reports the waits. The guard's own CPU time is then subtracted. */
#pragma once

#include "bench/core/subject/runner.h"

/* Finds hyperfine, and tests whether it can start a command without a shell. Call this first. */
bool hyperfine_open(GError **error);

/* An old hyperfine runs each command twice. */
bool hyperfine_runs_once(void);

typedef struct {
    char *orders, *report_file; /* files of the scratch folder */
    char *output;               /* another; or NULL, if the output is discarded */

    /* What hyperfine_run found. */
    Sample sample;
    GuardReport report;
} TimedRun;

/* Writes the guard's orders for one run, as runner_orders has them. `flush_branches` and
 * `watches_sleep` are as in core/libexec/orders.h. Clear the run whether or not this succeeds. */
bool timed_run_prepare(TimedRun *run, const RunnerSpec *spec, const char *path, uint32_t layout,
                       uint64_t flush_branches, bool watches_sleep, GError **error);
void timed_run_clear(gpointer item);

/* Times the runs in one call of hyperfine. That stops after a run that passes its limit on time.
 * `*finished` is the number of runs that took place, including that one. */
bool hyperfine_run(TimedRun *runs, guint count, guint *finished, GError **error);
