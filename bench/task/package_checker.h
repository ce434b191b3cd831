/* Whether an output is right by a package's rules: its own checkers, or the usual comparison. */
#pragma once

#include "bench/task/task.h"

/* What a validator or a checker exits with. */
enum { STATUS_VALID = 42, STATUS_NOT_VALID = 43 };

/* As in TaskKind. */
bool package_accepts(const Task *task, const Input *input, GBytes *answer, const GString *output,
                     Acceptance *acceptance, GError **error);
