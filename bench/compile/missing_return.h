/* In C a function may end without a `return`, as long as its caller does not use the value, so the
 * sanitizers leave it alone. A copy of the source reports each such end as they would, and returns
 * a value that no right answer can come from. */
#pragma once

#include "bench/support/failure.h"

/* Sets `*copy` to that copy's path, unless the compiler sees no such function. `original` is the
 * user's file, of which `source` may be a copy. */
bool missing_return_mark(const char *compiler, const char *source, const char *original,
                         char **copy, GError **error);
