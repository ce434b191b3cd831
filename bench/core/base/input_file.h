/* Reading an instance from a named file. Needs only libc. */
#pragma once

#include "engine/problem.h"

/* NULL or "-" reads standard input. A file that cannot be opened is GRIDLAB_BAD_INPUT. */
gridlab_status input_file_read(const Problem *problem, const char *path, Instance **instance,
                               gridlab_error *error);
