/* A package's input validators. */
#pragma once

#include "bench/core/task/task.h"

/* Sets `*count` to those that can run here, and warns of each other. It compiles them. */
bool package_count_validators(const Task *task, guint *count, GError **error);

/* Sets `*objection` to a new string if one of those refuses the input, and else leaves it NULL. */
bool package_validate(const Task *task, const Input *input, char **objection, GError **error);
