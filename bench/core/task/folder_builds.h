/* What a folder's PROBLEM_FILE says about building its C and C++: the keys `compiler`, `flags` and
 * `libs` of PROBLEM_GROUP, and the groups [variant NAME]. */
#pragma once

#include "bench/core/compile/build_lines.h"
#include "bench/core/task/folder.h"

typedef struct {
    /* Its compiler is the first of the list that is installed. A race builds with the others too.
     */
    BuildLines common;
    GHashTable *by_variant; /* of BuildLines, for the variants that have a group */
} FolderBuilds;

/* `keys` are those of PROBLEM_GROUP. A group that gives `sources` for a name that variants/ does
 * not have adds that variant to the folder. */
void folder_builds_read(FolderBuilds *builds, Folder *folder, Keys *keys);

/* The lines for the variant of that name. */
BuildLines folder_builds_for(const FolderBuilds *builds, const char *name);
