#include "bench/support/forgetting.h"

#include <time.h>

#include "bench/helpers/predictor.h"

Forgetting forgetting_here(void) {
    static Forgetting found;
    if (found.branches == 0) {
        found.branches = predictor_measure();
        const clock_t started = clock();
        predictor_forget(found.branches);
        found.nanoseconds = (double)(clock() - started) * 1e9 / CLOCKS_PER_SEC;
    }
    return found;
}
