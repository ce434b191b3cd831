/* What `gridlab check` does: it judges, prints the verdict, and saves the failing input. */
#pragma once

#include "bench/judge/judging.h"

/* Where that input goes. */
typedef struct {
    const char *path; /* NULL for a new file here */
    bool may_replace;
} FailingFile;

/* A failed check is no failure of these: it sets `*status`. */

/* Of what a user has named. The judging is prepared. */
bool check_report_subject(const Judging *judging, const char *given, FailingFile file,
                          ExitStatus *status, GError **error);

/* Of every variant of a problem. */
bool check_report_variants(const Judging *judging, const Problem *problem, FailingFile file,
                           ExitStatus *status, GError **error);
