/* In C a function may end without a `return`, as long as its caller does not use the value, so the
 * sanitizers leave it alone. A copy of the source reports each such end as they would, and returns
 * a value that no right answer can come from. */
#pragma once

#include "bench/core/compile/native.h"

/* Sets `*copy` to that copy's path, unless the compiler sees no such function. */
bool missing_return_mark(const NativeSource *native, char **copy, GError **error);
