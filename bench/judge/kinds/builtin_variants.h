/* What `gridlab check` does with gridlab's own variants of a built-in problem. Their code is in
 * this process, so they need no trials: each is played beside the reference, on each instruction
 * set, and its whole state is compared after every step. Then the same is done while advancing many
 * steps at once. */
#pragma once

#include "bench/judge/check/failing_file.h"

/* It prints the verdict. A variant that is wrong is no failure of the function: it sets `*status`.
 */
bool variants_report(const Judging *judging, FailingFile file, ExitStatus *status, GError **error);
