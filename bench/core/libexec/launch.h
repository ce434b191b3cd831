/* Starting the guard's program: the fork, and all that the new process does before its exec. */
#pragma once

#include <sys/types.h>

#include "bench/core/libexec/confinement.h"

/* What the new process had used when it became the program. */
typedef struct {
    uint64_t at_ns, cpu_ns, waited_ns, page_faults;
    int32_t failure; /* errno, if it could not become the program */
} Start;

/* Forks the program's process, and returns its id. `folder` is where the program starts, or NULL.
 * `confinement` is filled in if the orders confine it. `*start` is shared with the new process, so
 * it is final only once that has ended. Returns -1 after a failure, with errno set. */
pid_t launch(const Orders *orders, const char *folder, Confinement *confinement,
             const volatile Start **start);
