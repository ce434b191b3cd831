#include "bench/core/process/predictor_flush.h"

#include <time.h>

#include "bench/core/libexec/predictor.h"

PredictorFlush predictor_flush_here(void) {
    static PredictorFlush found;
    if (found.branches == 0) {
        found.branches = predictor_measure();
        const clock_t started = clock();
        predictor_forget(found.branches);
        found.nanoseconds = (double)(clock() - started) * 1e9 / CLOCKS_PER_SEC;
    }
    return found;
}
