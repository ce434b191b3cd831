/* `gridlab solve`: playing one input, and printing its answer. Needs only libc. */
#pragma once

#include "engine/problem.h"

/* With `trace` it also prints the state after each step. */
gridlab_status solve_and_print(const Instance *instance, const gridlab_options *options, bool trace,
                               gridlab_error *error);
