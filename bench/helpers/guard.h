/* What the guard writes to its descriptor 3, once, when its child and all of that child's
 * descendants are gone. */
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
    ENDING_STOPPED, /* the guard was told to stop, or its parent died */
} Ending;

typedef struct {
    Ending ending;
    int32_t code;
    bool left_children;
    uint64_t wall_ns, cpu_ns, peak_bytes;
} GuardReport;
