/* The work clock is a stopwatch that leaves out the waits for a CPU. It stands still while threads
 * of this process are ready to run and other processes have their CPUs. It runs on while the
 * process sleeps, or while any of its threads works. Only the first thread may use it. */
#pragma once

#include <stdbool.h>

/* work_clock_stop returns the seconds since work_clock_start. That is without the 30 ns or so
 * that the two take themselves. They also mark the work between them for the sampler (sampling.h).
 */
void work_clock_start(void);
double work_clock_stop(void);

/* Returns the seconds for which the stopwatch would have stood still since the process began. */
double work_clock_waited(void);

/* These return the CPU time of all threads, and that of all threads but the first. */
double cpu_seconds(void);
double other_threads_seconds(void);

/* Whether other threads did a part of some work that took `of_seconds`. Their CPU time is the
 * difference of two clocks that are read a microsecond apart, so it is not exact. */
static inline bool threads_took_part(double other_threads, double of_seconds) {
    return other_threads > 10e-6 + 0.02 * of_seconds;
}
