/* What `gridlab check` does with a user's code: it judges, prints the verdicts, and saves each
 * failing input. */
#pragma once

#include "bench/judge/check/failing_file.h"
#include "bench/judge/check/judging.h"
#include "bench/report/text/output.h"

/* Checks the subject that `given` names, or each of the task's variants if that is NULL. The
 * judging has been prepared. A subject that fails is no failure of the function: it sets `*status`.
 */
bool check_report_subjects(const Judging *judging, const char *given, OutputFormat format,
                           FailingFile file, ExitStatus *status, GError **error);
