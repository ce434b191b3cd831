/* Other ways to compile a C or C++ file that its language's own recipe refuses. */
#pragma once

#include "bench/core/compile/native.h"

/* Compiles with the language's recipe, and if that is refused with each fallback in turn. `source`
 * is changed to the way that worked. If none works, the messages are those with the fewest errors.
 * `*note` says why a judge may refuse the file. */
bool fallbacks_compile(NativeSource *source, Compiled *compiled, char **note, GError **error);
