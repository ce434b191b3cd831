/* Where a command's suite comes from: the built-in ones, a user's file, a folder or a package. */
#pragma once

#include "bench/lab/plan/suite.h"

/* A folder's own workloads: those of its problem.suite, or else its saved inputs. It may have none.
 * A package's are its hardest cases, and finding those runs its programs. NULL after a failure. */
Suite *suite_of_folder(const Task *task, GError **error);

/* The same, where having none is a failure. */
Suite *suite_of_folder_required(const Task *task, GError **error);

/* What a command races when it is given no inputs: the built-in suite of that name if those serve
 * the task or there is no task, and else the task's own workloads. NULL after a failure. */
Suite *suite_usual(const Task *task, const char *builtin_name, GError **error);

/* The one that is named, or else the first that has a generator. NULL after a failure. */
const Workload *suite_find_generated(const Suite *suite, const char *name, GError **error);

/* A built-in suite's name, or a path. If `task` is a folder or a package, the file may leave out
 * [suite] and `problem`, as a problem.suite does. It may be NULL. */
Suite *suite_load(const char *name, const Task *task, GError **error);

/* The names of the built-in suites. NULL after a failure. */
GStrv suite_builtin_names(GError **error);
