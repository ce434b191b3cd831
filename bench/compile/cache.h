/* What is kept from one command to the next, in the user's cache folder: each entry is a folder,
 * named by a hash of whatever it was made from. Where that folder cannot be written, the scratch
 * folder stands in. */
#pragma once

#include "bench/support/failure.h"

/* Fills `folder`. It may fail, or clear `*keep` for a result that should be made anew next time. */
typedef bool CacheMaker(const char *folder, void *context, bool *keep, GError **error);

/* The entry's folder, made if need be. An entry appears whole or not at all. NULL after a failure,
 * and, without an error, if the maker did not keep it. */
char *cache_obtain(const char *key, CacheMaker *make, void *context, GError **error);
