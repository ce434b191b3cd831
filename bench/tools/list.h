/* `gridlab list`: the names that the other commands take. data/gridlab.bash reads its layout. */
#pragma once

#include "bench/core/task/task.h"

/* One line under a heading. */
void list_item(const char *name, const char *text, const char *remark);

/* One built-in problem, or all if that is NULL. The suites, the languages and the machine follow.
 */
bool list_builtin(const Problem *only, GError **error);

/* The names of the task's variants, or of every built-in problem's if it is NULL. */
void list_variant_names(const Task *task);
