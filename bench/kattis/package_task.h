/* The task of a contest package. Its variants are the accepted submissions that can run here. */
#pragma once

#include "bench/core/task/folder.h"

/* Fills in a folder that has only its paths. */
bool package_task_read(Folder *folder, GError **error);
