/* A progress line with the time left, on standard error, if that is a terminal. Needs only libc. */
#pragma once

#include <stdbool.h>

#include "bench/core/libexec/clock.h"

typedef struct {
    bool on_terminal, drawn;
    double started, last_drawn; /* by clock_seconds */
} Progress;

Progress progress_start(void);

/* Nothing that this thread starts from now on is shown. */
void progress_mute_thread(void);

/* `done` is from 0 to 1, or negative if the end is not known. It redraws a few times a second. */
void progress_show(Progress *progress, double done, const char *text);

/* Erases the line, before other output and at the end. */
void progress_clear(Progress *progress);
