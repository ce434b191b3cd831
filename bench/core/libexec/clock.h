/* The system's clocks. Needs only libc. */
#pragma once

#include <stdint.h>
#include <time.h>

/* Reads the monotonic clock, by which all wall times and deadlines go. */
double clock_seconds(void);

/* Returns 0 if there is no such clock, as when its process is gone. */
static inline uint64_t clock_ns(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline struct timespec timespec_of(uint64_t nanoseconds) {
    return (struct timespec){(time_t)(nanoseconds / 1000000000),
                             (int32_t)(nanoseconds % 1000000000)};
}
