/* This machine's processors, and which of them gridlab and its children run on. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { NO_CPU = -1 };

/* The CPU that the caller is running on; or NO_CPU. */
int32_t cpu_present(void);

/* Keeps a process, and the children that it starts from now on, on one CPU. The process 0 is this
 * one. With NO_CPU nothing changes. */
void cpu_pin(pid_t process, int32_t cpu);

/* Allows every CPU that gridlab was started with. Call it once at the start too: under
 * OMP_PROC_BIND the OpenMP runtime binds a program to one CPU as it loads. */
void cpu_unpin(void);

/* Returns the number of CPUs that gridlab was started with. */
uint32_t cpu_count_allowed(void);

enum { CACHE_LEVELS = 3 };

/* The bytes in the data cache of each level, from the first; NAN where there is none. */
typedef struct {
    double bytes[CACHE_LEVELS];
} Caches;

/* Returns the caches of the CPU that the caller is running on. */
Caches cpu_caches(void);

/* The processor and its number of cores, as a new string. */
char *cpu_describe(void);
