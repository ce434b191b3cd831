/* A program's output, kept in the cache with the time that it took to make. It outlasts the
 * command only if the program ran in the sandbox. */
#pragma once

#include "bench/core/base/failure.h"

/* Makes the output. It returns NULL after a failure, and also if there is no output to cache. It
 * may write other files into the folder `beside`, which are cached with the output. `beside` is
 * NULL where nothing is cached. */
typedef GString *OutputMaker(void *context, const char *beside, GError **error);

/* The path of the cached output under that key, which is made first if the cache lacks it. NULL
 * where the maker returns NULL. */
char *cached_output(const char *key, OutputMaker *make, void *context, double *seconds,
                    GError **error);
