/* What only Linux can tell of processes, or do to them. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* This process gets the signal when its parent dies. */
void linux_end_with_parent(int signal_number);

/* A descendant whose parent dies becomes this process's child. */
void linux_adopt_orphans(void);

/* 0 if the kernel has no Landlock, or has it turned off. */
int32_t linux_landlock_version(void);

/* Copies from the memory of a descendant's thread. Returns how many bytes could be read. */
size_t linux_read_memory(pid_t thread, uint64_t address, void *copy, size_t bytes);

/* The same for a path. False if there is none at that address. */
bool linux_read_path(pid_t thread, uint64_t address, char path[PATH_MAX]);

/* All below need /proc, which a chroot may lack. They then find nothing. */
bool linux_sees_processes(void);

/* The scheduler's account of one thread. */
typedef struct {
    uint64_t ran_ns;
    uint64_t waited_ns; /* ready, while something else had the CPU */
} Schedule;

/* Opens the account of a process's first thread, which can be read until the process is reaped.
 * Returns a descriptor for linux_schedule_read, which is quick, or -1. */
int linux_schedule_open(pid_t process);
Schedule linux_schedule_read(int descriptor);

/* Opens, reads and closes the account in one call. */
Schedule linux_schedule(pid_t process);

/* How many threads this process has. */
uint32_t linux_count_threads(void);

/* Whether the id is that of a descendant of this process, or of a thread of one. */
bool linux_is_descendant(pid_t id);

/* What all descendants of this process use together. */
typedef struct {
    uint64_t resident_bytes, cpu_ns;
    uint32_t threads;
    bool awake; /* some thread runs, or is ready to */
} Consumption;

/* A page that several descendants share counts once for each of them. Only if that sum passes
 * `memory_limit` is each such page divided among its users, which is far slower. */
Consumption linux_consumption(uint64_t memory_limit);
void linux_kill_descendants(void);
