/* The waits for a CPU of the threads that a contestant starts. */
#pragma once

/* In seconds, summed over all threads so far but the first. Those that have ended count too. */
double thread_waits_so_far(void);
