/* Finding out whether a failure comes from the sandbox. */
#pragma once

#include "bench/subject/runner.h"

static inline bool refusal_may_explain(const Outcome *outcome) {
    return outcome->kind == OUTCOME_WRONG || outcome->kind == OUTCOME_CRASH ||
           outcome->kind == OUTCOME_ENDLESS;
}

/* Runs a confined subject once more under helpers/refusals.c. `*refusal` becomes a sentence that
 * names what it was refused and --no-sandbox; or stays NULL. */
bool refusal_find(RunnerSpec spec, const char *path, char **refusal, GError **error);
