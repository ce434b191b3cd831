/* A program's output, kept in the cache with the time that it took to make. It outlasts the
 * command only if the program ran in the sandbox. */
#pragma once

#include "bench/core/base/failure.h"

/* Returns NULL after a failure, and also if it has nothing to keep. It may leave other files in
 * `beside`, which then lie beside the output. That is NULL where nothing is kept. */
typedef GString *OutputMaker(void *context, const char *beside, GError **error);

/* The path of the output under that key, which is made if need be. NULL as for the maker. */
char *cached_output(const char *key, OutputMaker *make, void *context, double *seconds,
                    GError **error);
