/* The adapter of a user's problem folder. docs/your-problem.md describes such a folder. */
#pragma once

#include "bench/core/task/folder.h"

extern const TaskKind folder_kind;

/* The hook `take_file`: the file serves as it is, and its answer may be saved beside it. */
bool folder_take_file(const Task *task, const char *path, Input *input, GError **error);
