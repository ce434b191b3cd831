/* A folder's inputs: any file as it is, and what its generators print. */
#pragma once

#include "bench/core/task/folder.h"

/* As in TaskKind. */
bool folder_generate(const Task *task, const InputOrder *order, Input *input, GError **error);
bool folder_take_file(const Task *task, const char *path, Input *input, GError **error);

/* As in FolderKind. */
char *folder_generator_key(Folder *folder, char *const *command, GError **error);
