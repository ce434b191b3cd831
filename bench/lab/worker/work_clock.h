/* A stopwatch that stands still while threads of this process are ready to run and others have
 * their CPUs. It runs on while the process sleeps, or while any of its threads works. Only the
 * first thread may use it. */
#pragma once

#include <stdbool.h>

/* The two add about 30 ns to what they enclose, and that is what a sampler sees. */
void work_clock_start(void);
double work_clock_stop(void);

/* The seconds for which it would have stood still since the process began. */
double work_clock_waited(void);

/* CPU time: of all threads, and of those but the first. */
double cpu_seconds(void);
double other_threads_seconds(void);

/* That is the difference of two clocks, which are read a microsecond apart, so it is never quite 0.
 */
static inline bool threads_took_part(double other_threads, double of_seconds) {
    return other_threads > 10e-6 + 0.02 * of_seconds;
}
