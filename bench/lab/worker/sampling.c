#include "bench/lab/worker/sampling.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "bench/core/libexec/sampler.h"

static char unwatched;
static volatile char *mark = &unwatched;

void sampling_open(void) {
    const char *descriptor = getenv(SAMPLER_MARK);
    if (descriptor == NULL) {
        return;
    }
    char *shared = mmap(NULL, 1, PROT_WRITE, MAP_SHARED, (int)strtol(descriptor, NULL, 10), 0);
    if (shared != MAP_FAILED) {
        mark = shared;
    }
}

void sampling_mark(bool solving) {
    *mark = solving ? 1 : 0;
}
