/* The folder that a program starts in. It may have left anything there. */
#pragma once

#include <stdint.h>

/* The variable in which the guard names that folder. */
#define OWN_FOLDER "GRIDLAB_FOLDER"

/* What it takes of the disk, with a block for every name. A folder that cannot be read, or that
 * lies too deep, counts as more than any limit. */
uint64_t folder_bytes(const char *path);

/* Removes what is in it, whatever its permissions and depth. Links are not followed. */
void folder_empty(const char *path);
