/* What `gridlab check` does with a contest package. */
#pragma once

#include "bench/judge/check/failing_file.h"
#include "bench/judge/check/judging.h"
#include "bench/report/text/output.h"

/* Judges the program that `given` names, or every submission if that is NULL, and prints the table.
 * A verdict that differs from the stated one, or an invalid input, is no failure of the function:
 * it sets `*status`. */
bool package_check(const Judging *judging, const char *given, OutputFormat format, FailingFile file,
                   ExitStatus *status, GError **error);
