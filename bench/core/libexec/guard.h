/* The guard runs one program within limits, and reports how it ended:
 *
 *     guard NAME=VALUE... -- PROGRAM [ARGUMENT...]
 *     guard FILE                                      which holds those words, each with a NUL
 *
 * The words before -- are the guard's orders, and orders.h has their names. guard.c explains how it
 * works. The guard writes a GuardReport, once, when the program and all of its descendants are
 * gone: to its descriptor 3, unless the orders name a file. It exits with 1 if the time ran out, so
 * that hyperfine goes no further. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GUARD_REPORT_DESCRIPTOR = 3 };

typedef enum {
    ENDING_EXITED,      /* `code` is the exit status */
    ENDING_SIGNALLED,   /* `code` is the signal */
    ENDING_NOT_STARTED, /* `code` is errno */
    ENDING_OUT_OF_TIME,
    ENDING_OUT_OF_CPU,
    ENDING_OUT_OF_MEMORY,
    ENDING_TOO_MUCH_OUTPUT,
    ENDING_FOLDER_FULL,
    ENDING_TOO_MANY_THREADS,
    ENDING_READ_TERMINAL,
    ENDING_STOPPED, /* the guard was told to stop, or its parent died */
} Ending;

typedef struct {
    Ending ending;
    int32_t code;
    bool left_children;
    bool filled_disk; /* the disk with its folder was full, during the run or at its end */
    bool alone;       /* the program's first thread did all of the work */
    bool has_threads; /* other threads of its process did some */
    uint64_t wall_ns, cpu_ns, peak_bytes, page_faults;
    /* The time that the program would have taken with a CPU to itself: its CPU time plus the time
     * that it slept, but no more than the wall time. */
    uint64_t work_ns;
    uint64_t guard_cpu_ns; /* the guard's own CPU time, with the making of the sandbox */
} GuardReport;
