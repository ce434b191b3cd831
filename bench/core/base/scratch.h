/* This process's temporary folder. Open it before asking for a path, and remove it at the end. */
#pragma once

#include <stdint.h>

#include "bench/core/base/failure.h"

/* The first call also clears the folders that killed runs left behind. */
bool scratch_open(GError **error);
void scratch_remove(void);

/* These return new strings. scratch_new_folder also makes an empty folder at its path, and returns
 * NULL after a failure. */
char *scratch_path(const char *name);
char *scratch_new_path(void); /* a path that no other call returns */
char *scratch_new_folder(GError **error);

/* Returns the free room on the scratch folder's disk, or UINT64_MAX if that is not known. */
uint64_t scratch_free_bytes(void);

/* Call before blaming a child for a failure. Fails if the disk is full. For a tool that has failed,
 * give its `messages`: it then also fails if they say that the disk was full, or if it nearly is.
 */
bool scratch_check_space(const char *messages, GError **error);
