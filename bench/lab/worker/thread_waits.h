/* The waits for a CPU of the threads that a contestant starts, for the work clock. */
#pragma once

/* Returns the seconds that all threads but the first have waited, ended ones included. */
double thread_waits_so_far(void);
