/* What is kept from one command to the next, in the user's cache folder: each entry is a folder,
 * named by a hash of whatever it was made from. Where that folder cannot be written, the scratch
 * folder stands in. A new entry pushes out those unused for longest, beyond 512 MiB or 30 days. */
#pragma once

#include "bench/support/failure.h"

/* Fills `folder`. Returns false after a failure, and also if it has nothing to keep. */
typedef bool CacheMaker(const char *folder, void *context, GError **error);

/* The entry's folder, made if need be. An entry appears whole or not at all. NULL after a failure,
 * and, without an error, if the maker had nothing to keep. */
char *cache_obtain(const char *key, CacheMaker *make, void *context, GError **error);
