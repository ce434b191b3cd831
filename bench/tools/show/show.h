/* `gridlab show`: one input of a built-in problem as a page, an animation or a picture. */
#pragma once

#include "bench/core/base/failure.h"
#include "engine/problem.h"

/* `input` is a path, or "-" for standard input. `step` may be GRIDLAB_DEFAULT. `format` is "html",
 * "gif", "svg" or "png". It prints the path of what it wrote. */
bool show_write(const Problem *problem, const char *input, int64_t step, const char *format,
                const char *output, bool may_replace, GError **error);
