/* The misreadings that would have given every output seen so far. */
#pragma once

#include "bench/judge/check/trial.h"
#include "bench/judge/diagnose/likely_cause.h"

typedef struct {
    const Catalogue *catalogue;
    Rules rules;
    GArray *left;
    guint compared;
} Suspects;

/* All that the problem's catalogue has, each also by the other judge's rules. */
Suspects suspects_new(const Subject *subject);
void suspects_clear(Suspects *suspects);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suspects, suspects_clear)

/* A BatchWatcher: drops those that give something else, and says whether any is left. */
bool suspects_observe(void *suspects, const Trial *result);

/* It has no mistake unless exactly one is left. */
LikelyCause suspects_cause(const Suspects *suspects);
