/* What a user's folder has by the names of its files: variants and a harness. */
#pragma once

#include "bench/core/task/folder.h"

bool folder_find_contents(Folder *folder, GError **error);
