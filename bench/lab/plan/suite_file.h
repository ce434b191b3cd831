/* Reading a suite from its file. */
#pragma once

#include "bench/lab/plan/suite.h"

/* `own` is the folder or the package that all of its workloads are for, or NULL. Messages call the
 * file `path`. NULL after a failure. */
Suite *suite_read(const KeyFile *file, const char *path, const Task *own, GError **error);

/* Adds a workload for each of the task's saved inputs. `keys` may have no file. */
void suite_add_saved_inputs(Keys *keys, Suite *suite, const Task *task);
