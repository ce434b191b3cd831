/* Finding out whether a failure comes from the sandbox, or from a shortage. */
#pragma once

#include "bench/core/subject/runner.h"

static inline bool refusal_may_explain(const Outcome *outcome) {
    return outcome->kind == OUTCOME_WRONG || outcome->kind == OUTCOME_CRASH ||
           outcome->kind == OUTCOME_ENDLESS;
}

/* Call this when a subject has failed on that input, perhaps without a message. If the machine may
 * be short of something (core/process/shortage.h), the subject runs once more under
 * core/libexec/refusals.c. This fails if that run meets a shortage. */
bool refusal_check_shortage(RunnerSpec spec, const char *path, GError **error);

/* Calls refusal_check_shortage, and then runs a confined subject once more under
 * core/libexec/refusals.c. `*refusal` becomes a sentence that says what the sandbox refused it, and
 * that names --no-sandbox. It stays NULL if nothing was refused. */
bool refusal_find(RunnerSpec spec, const char *path, char **refusal, GError **error);
