/* The kernel timer's rule for memory: what a solve frees stays with the process, so that the next
 * solve has no page faults. It holds alike for the heap, for stacks and for mapped memory, at every
 * size. Clearing memory is still work, and is timed. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Call before the first solve that warms up or is timed. */
void pages_keep(void);

/* Call once the code in this range is unloaded. What it mapped and never unmapped, as an allocator
 * does with its arena, then counts as given back. */
void pages_take_back(const char *code, size_t bytes);

/* The page faults of this process so far. */
uint64_t pages_faults(void);
