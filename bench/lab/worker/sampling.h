/* Telling core/libexec/sampler.c when a solve is under way, so that it leaves out all the rest. */
#pragma once

#include <stdbool.h>

/* Does nothing unless this process runs under the sampler. */
void sampling_open(void);

void sampling_mark(bool solving);
