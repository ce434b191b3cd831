/* The kernel timer's rule for memory: what a solve gives back stays with the process, so the next
 * one waits for no page. It holds alike for the heap, for stacks and for mapped memory, at every
 * size. Clearing memory is still work, and is timed. */
#pragma once

#include <stdint.h>

/* Call before the first solve that warms up or is timed. */
void pages_keep(void);

/* The page faults of this process so far. */
uint64_t pages_faults(void);
