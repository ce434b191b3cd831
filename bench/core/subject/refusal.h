/* Finding out whether a failure comes from the sandbox, or from a shortage. */
#pragma once

#include "bench/core/subject/runner.h"

static inline bool refusal_may_explain(const Outcome *outcome) {
    return outcome->kind == OUTCOME_WRONG || outcome->kind == OUTCOME_CRASH ||
           outcome->kind == OUTCOME_ENDLESS;
}

/* For a subject that has failed on that input, perhaps without a word. Where
 * core/process/shortage.h allows for one, it runs once more under core/libexec/refusals.c, and this
 * fails if it meets one. */
bool refusal_check_shortage(RunnerSpec spec, const char *path, GError **error);

/* Does that first. Then it runs a confined subject once more under core/libexec/refusals.c.
 * `*refusal` becomes a sentence that names what it was refused and --no-sandbox; or stays NULL. */
bool refusal_find(RunnerSpec spec, const char *path, char **refusal, GError **error);
