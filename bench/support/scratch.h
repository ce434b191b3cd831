/* This process's temporary folder. Open it before asking for a path, and remove it at the end. */
#pragma once

#include "bench/support/failure.h"

/* The first call also clears the folders that killed runs left behind. */
bool scratch_open(GError **error);
void scratch_remove(void);

/* New strings. The folder is new and empty; NULL after a failure. */
char *scratch_path(const char *name);
char *scratch_new_path(void); /* that no other call returns */
char *scratch_new_folder(GError **error);

/* Call before blaming a child for a failure. Fails if the disk is full, or if a tool's `messages`,
 * which may be NULL, say that it was. */
bool scratch_check_space(const char *messages, GError **error);
