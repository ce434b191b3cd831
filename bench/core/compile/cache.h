/* The cache, which saves work from one command to the next in the user's cache folder. Each entry
 * is a folder, named by a hash of whatever it was made from. Where the cache folder cannot be
 * written, the scratch folder stands in.
 *
 * An entry holds a checksum of its own files, and is made again if they no longer match it. When
 * the last command that uses the cache ends, it trims the cache to 512 MiB and to the entries that
 * were used within 30 days. */
#pragma once

#include "bench/core/base/failure.h"

/* Fills `folder`. Returns false after a failure, and also if there is nothing to cache. */
typedef bool CacheMaker(const char *folder, void *context, GError **error);

/* Returns the folder of the entry with that key, and calls `make` to fill it if there is none. An
 * entry appears whole or not at all. NULL after a failure, and, without an error, if the maker had
 * nothing to cache. */
char *cache_obtain(const char *key, CacheMaker *make, void *context, GError **error);

/* The same for an entry that a user's program or its compiler makes, whose key covers only the
 * files that the sandbox lets it read. Outside the sandbox it may read anything, and in a small
 * TMPDIR it may run out of room without a sign. In both cases the entry serves this command alone.
 */
char *cache_obtain_confined(const char *key, CacheMaker *make, void *context, GError **error);

/* Like cache_obtain_confined, but the maker fills the very folder that is returned, and not one
 * that is then renamed. That is for a user's build script, which may record where it ran. */
char *cache_obtain_in_place(const char *key, CacheMaker *make, void *context, GError **error);
