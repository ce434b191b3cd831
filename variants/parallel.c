#include "variants/parallel.h"

#ifdef _OPENMP
#include <omp.h>
#endif

uint32_t parallel_parts(uint32_t threads, uint64_t worthwhile) {
    if (worthwhile < 2 || threads == 1) {
        return 1;
    }
#ifdef _OPENMP
    const uint32_t wanted = threads != 0 ? threads : (uint32_t)omp_get_max_threads();
    return min_u32(worthwhile < wanted ? (uint32_t)worthwhile : wanted, PARALLEL_MAX_PARTS);
#else
    return 1;
#endif
}

void parallel_fork(uint32_t parts, ParallelWork *work, void *context) {
#ifdef _OPENMP
#pragma omp parallel for num_threads(parts) schedule(static, 1)
#endif
    for (uint32_t index = 0; index < parts; index++) {
        work(context, (Part){index, parts});
    }
}

void parallel_end_threads(void) {
#ifdef _OPENMP
    omp_pause_resource_all(omp_pause_soft);
#endif
}
