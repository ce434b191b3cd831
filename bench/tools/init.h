/* `gridlab init`: a copy of the small problem in data/init. */
#pragma once

#include "bench/core/base/failure.h"

/* The folder must be new or empty. After a failure, nothing that this made is left. */
bool init_write(const char *folder, GError **error);
