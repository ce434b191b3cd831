/* What `gridlab check` does with a user's code: it judges, prints the verdicts, and saves each
 * failing input. */
#pragma once

#include "bench/judge/check/failing_file.h"
#include "bench/judge/check/judging.h"
#include "bench/report/text/output.h"

/* Of what a user has named, or of each variant of a folder if that is NULL. The judging is
 * prepared. A failed check is no failure: it sets `*status`. */
bool check_report_subjects(const Judging *judging, const char *given, OutputFormat format,
                           FailingFile file, ExitStatus *status, GError **error);
