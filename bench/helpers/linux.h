/* Every call that only Linux has. A port to another system replaces linux.c. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* This process gets the signal when its parent dies. */
void linux_end_with_parent(int signal_number);

/* A descendant whose parent dies becomes this process's child. */
void linux_adopt_orphans(void);

/* Waits for a child, and returns its peak resident bytes. */
uint64_t linux_reap(pid_t child, int *status, uint64_t *cpu_ns);

/* The next two need /proc, which a chroot may lack. */
bool linux_sees_processes(void);

typedef struct {
    uint64_t resident_bytes, cpu_ns;
} Consumption;

/* Of all descendants together. Pages that they share count once for each, unless that would pass
 * `memory_limit`: sharing them out is far slower. */
Consumption linux_consumption(uint64_t memory_limit);
void linux_kill_descendants(void);
