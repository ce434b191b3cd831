/* Plays variants side by side and compares their whole states. Needs only libc. */
#pragma once

#include "variants/run.h"

typedef enum { LOCKSTEP_SAME, LOCKSTEP_DIFFERENT, LOCKSTEP_DECLINED, LOCKSTEP_NO_MEMORY } Lockstep;

typedef struct {
    gridlab_error cause;  /* unless all are the same: which one is not, and where */
    volatile Job running; /* set before each call to a variant, so that a crash can be named */
} LockstepReport;

/* Compares each of `jobs` with `reference` at the start, after every `stride` steps, and in the
 * answer. States are compared where both take snapshots. */
Lockstep lockstep_compare(const Job *reference, const Job *jobs, size_t count, uint32_t stride,
                          LockstepReport *report);

enum { LOCKSTEP_MAX_JOBS = 256 };

/* Lists each variant, the baseline first, on each instruction set that this machine has. */
size_t lockstep_list_jobs(const Instance *instance, Job jobs[LOCKSTEP_MAX_JOBS]);
