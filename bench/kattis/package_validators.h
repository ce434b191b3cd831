/* A package's input validators. */
#pragma once

#include "bench/core/task/task.h"

/* Builds the validators that can run here, sets `*count` to their number, and warns of the others.
 * Fails if one does not build. */
bool package_count_validators(const Task *task, guint *count, GError **error);

/* Sets `*objection` to a new string if one of those validators refuses the input, and else leaves
 * it NULL. */
bool package_validate(const Task *task, const Input *input, char **objection, GError **error);
