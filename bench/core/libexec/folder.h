/* The folder that a program starts in. The program may have left anything there. A problem's folder
 * is another matter, and is in core/task/folder.h. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

/* The variable in which the guard names that folder. */
#define FOLDER_VARIABLE "GRIDLAB_FOLDER"

/* Finds or makes a folder in `parent` that no other process has, and keeps it until this one ends.
 * Making and removing one for each run would take longer than the sandbox does. */
bool folder_claim(const char *parent, char path[PATH_MAX]);

/* Gives the folder a link to each file and folder in `source`, which is an absolute path. Hidden
 * ones are left out, and a name that is taken keeps its file. */
bool folder_link_files(const char *path, const char *source);

/* Returns the room that the folder takes on the disk, with a block added for every name. A folder
 * that cannot be read, or that lies too deep, counts as more than any limit. */
uint64_t folder_bytes(const char *path);

/* Removes all that is in the folder, whatever its permissions and depth. Links are not followed. */
void folder_empty(const char *path);
