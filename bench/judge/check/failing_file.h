/* The file in which `gridlab check` saves a failing input. */
#pragma once

#include "bench/judge/check/judging.h"

typedef struct {
    const char *path; /* as -o gives it; or NULL, for a new file in the working folder */
    bool may_replace;
} FailingFile;

/* Saves the test's input under the name that was asked for, or else as STEM-failing.in. Returns the
 * name, or NULL after a failure. */
char *failing_file_save(const Task *task, const char *stem, const Test *failing, FailingFile file,
                        GError **error);

/* Prints where the input is saved, and what the user can do with it. */
void failing_file_print(const Judging *judging, const Test *failing, Rules rules, const char *path);
