/* The exit statuses of every program. Scripts depend on them. */
#pragma once

#include "gridlab.h"

typedef enum {
    EXIT_OK = 0,
    EXIT_WRONG = 1,    /* a wrong answer or a failed check */
    EXIT_USAGE = 2,    /* bad usage or input */
    EXIT_SYSTEM = 3,   /* a missing tool or a system failure */
    EXIT_SLOWER = 4,   /* slower than --fail-if-slower allows */
    EXIT_UNJUDGED = 5, /* --fail-if-slower could not tell */
    EXIT_INTERRUPTED = 130,
} ExitStatus;

static inline ExitStatus exit_status_of(gridlab_status status) {
    if (status == GRIDLAB_OK) {
        return EXIT_OK;
    }
    return status == GRIDLAB_NO_MEMORY || status == GRIDLAB_IO_ERROR ? EXIT_SYSTEM : EXIT_USAGE;
}
