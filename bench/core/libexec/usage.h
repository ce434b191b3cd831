/* gridlab-usage.so, loaded through LD_PRELOAD, counts a process's allocations and its use of the
 * stack. It is never loaded while anything is timed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t allocations, allocated_bytes, peak_heap_bytes, peak_stack_bytes;
} Usage;

/* The `allocations` of a program that defines malloc itself, so that its heap cannot be counted. */
#define USAGE_UNKNOWN UINT64_MAX

/* A worker finds this under USAGE_PROBE, and calls it around one solve. */
typedef struct {
    void (*start)(void);    /* the peaks count from here */
    void (*count)(bool on); /* allocations are counted while it is on */
    Usage (*stop)(void);
    /* From now on, `see` is told which code makes each allocation that is counted. */
    void (*watch)(void (*see)(const void *caller));
} UsageProbe;

#define USAGE_PROBE "gridlab_usage_probe"

/* If this variable names a file, the whole program is counted, and its Usage is written there. */
#define USAGE_FILE "GRIDLAB_USAGE_FILE"
