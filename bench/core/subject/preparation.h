/* A user's hooks: the commands of --setup, --prepare and --cleanup. None of them is timed, and the
 * failure of one ends the whole race without blaming a contestant.
 *
 * --prepare runs before every run. --setup runs before the first, and --cleanup after the last. But
 * those two may differ from one contestant or value to the next, as `cc -O{level} main.c` does. So
 * whenever the next run needs other ones than those in force, the old --cleanup and the new --setup
 * run in between.
 *
 * The hooks act on the one working folder, so their state is the process's. Only the main thread
 * may call these functions. */
#pragma once

#include "bench/core/subject/subject.h"

bool preparation_is_needed(const Subject *subject);

/* Call this before each run of the subject. `values` come from subject_values. */
bool preparation_run(const Subject *subject, const Settings *values, GError **error);

/* Runs the --cleanup that is still due, even after Ctrl-C, and ends whatever the hooks have left
 * running. */
bool preparation_finish(GError **error);
