#include "bench/core/libexec/clock.h"

/* A double keeps the nanoseconds for the first hundred days after the machine starts. */
double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
