/* Telling the sampler of `explain` (core/libexec/sampler.c) when a solve is under way, so that it
 * takes no samples of the worker's other work. The two processes share one byte of memory for
 * this. */
#pragma once

#include <stdbool.h>

/* Does nothing unless this process runs under the sampler. */
void sampling_open(void);

void sampling_mark(bool solving);
