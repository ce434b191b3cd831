/* A ladder is a sequence of contestants, each of which is compared with the one before it: variants
 * that change one thing each, or the commits of a history. The first is its foot. Each later one is
 * a rung, and names the one before it as its original. */
#pragma once

#include "bench/lab/analyze/results.h"

static inline bool contestant_is_rung(const ContestantResult *contestant) {
    return contestant->original != NULL && !contestant_is_yardstick(contestant);
}

bool case_is_ladder(const CaseResult *case_result);

/* The contestants of a compared ladder in their order, from its foot. */
GPtrArray *case_ladder(const CaseResult *case_result);

/* The rung whose step is shown to change the speed by the most; or NULL. */
const ContestantResult *ladder_largest_step(const CaseResult *case_result);
