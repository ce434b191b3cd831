/* The lab's errors: a GError whose code is the exit status. Each function returns false. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "bench/core/base/exit_status.h"

bool failure(GError **error, ExitStatus status, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool failure_of_library(GError **error, gridlab_status status, const gridlab_error *cause);

/* "cannot ACTION PATH: " and errno's text. A wrong path is bad usage; the rest is the system. */
bool failure_of_file(GError **error, const char *action, const char *path);

/* An error that GLib raised is a system failure. */
ExitStatus failure_status(const GError *error);

/* A message on standard error. Control characters are replaced, so it may quote users' text. */
void say(const char *format, ...) G_GNUC_PRINTF(1, 2);
