/* The files and folders that a command has made, so that it can take back those and no others. */
#pragma once

#include "bench/core/base/failure.h"

/* Start from `MadeFiles made = {0}`. */
typedef struct {
    GSList *paths; /* the newest first */
} MadeFiles;

/* Makes a folder and those on the way to it, as far as they are missing. Only then does a path such
 * as absent/../mine show what it leads to, so look into the folder after this and not before. */
bool made_files_add_folder(MadeFiles *made, const char *folder, GError **error);

/* Copies a file as file_copy does, and adds the copy to the list. */
bool made_files_add_copy(MadeFiles *made, const char *from, const char *to, GError **error);

/* Removes all that is on the list. A folder stays if anything else is in it. */
void made_files_remove(const MadeFiles *made);

/* Frees the list, and leaves the files on the disk. */
void made_files_clear(MadeFiles *made);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MadeFiles, made_files_clear)
