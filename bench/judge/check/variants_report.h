/* What `gridlab check` does with the variants of a built-in problem. */
#pragma once

#include "bench/judge/check/failing_file.h"
#include "bench/judge/check/judging.h"

/* It prints the verdict. A failed check is no failure: it sets `*status`. */
bool variants_report(const Judging *judging, FailingFile file, ExitStatus *status, GError **error);
