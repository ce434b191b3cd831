/* Telling a mistake in a suite file's build lines (build_lines.h) from one in a program. */
#pragma once

#include "bench/core/compile/native.h"

/* Call this after the source has failed to build. It builds an empty program with one more of the
 * source's lines each time, and fails with the place of the first line that the compiler refuses.
 */
bool line_blame_check(const NativeSource *source, GError **error);
