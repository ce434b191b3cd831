/* What `gridlab check` does: it judges, prints the verdict, and saves the failing input. */
#pragma once

#include "bench/judge/judging.h"
#include "bench/present/output.h"

/* Where that input goes. */
typedef struct {
    const char *path; /* NULL for a new file here */
    bool may_replace;
} FailingFile;

/* Under the name that was asked for, or else as STEM-failing.in. Returns the name, or NULL. */
char *check_save_input(const Task *task, const char *stem, GBytes *input, FailingFile file,
                       GError **error);

/* A failed check is no failure of these: it sets `*status`. */

/* Of what a user has named, or of each variant of a folder if that is NULL. The judging is
 * prepared. */
bool check_report_subjects(const Judging *judging, const char *given, OutputFormat format,
                           FailingFile file, ExitStatus *status, GError **error);

/* Of every variant of a built-in problem. */
bool check_report_variants(const Judging *judging, FailingFile file, ExitStatus *status,
                           GError **error);
