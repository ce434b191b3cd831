/* The file in which `gridlab check` saves a failing input. */
#pragma once

#include "bench/core/task/task.h"

typedef struct {
    const char *path; /* NULL for a new file here */
    bool may_replace;
} FailingFile;

/* Under the name that was asked for, or else as STEM-failing.in. Returns the name, or NULL. */
char *failing_file_save(const Task *task, const char *stem, GBytes *input, FailingFile file,
                        GError **error);

/* Says where it is. Under BOJ's rules it also gives the commands that play it. */
void failing_file_print(const Task *task, const char *path, Rules rules, bool has_trace);
