#include "bench/lab/analyze/ladder.h"

#include "bench/lab/analyze/speedup.h"

/* The rung that stands on `below`, or with NULL any that stands on the foot. */
static const ContestantResult *rung_on(const CaseResult *case_result,
                                       const ContestantResult *below) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (!contestant_is_rung(one) || one->unpaired) {
            continue;
        }
        const bool is_on_foot = one->original->original == NULL;
        if (one->original == below || (below == NULL && is_on_foot)) {
            return one;
        }
    }
    return NULL;
}

bool case_is_ladder(const CaseResult *case_result) {
    return rung_on(case_result, NULL) != NULL;
}

/* The foot has no original, so following the rungs up from it cannot go round in a circle. */
GPtrArray *case_ladder(const CaseResult *case_result) {
    GPtrArray *rungs = g_ptr_array_new();
    const ContestantResult *first = rung_on(case_result, NULL);
    for (const ContestantResult *rung = first != NULL ? first->original : NULL; rung != NULL;
         rung = rung_on(case_result, rung)) {
        g_ptr_array_add(rungs, (gpointer)rung);
    }
    return rungs;
}

const ContestantResult *ladder_largest_step(const CaseResult *case_result) {
    g_autoptr(GPtrArray) rungs = case_ladder(case_result);
    const ContestantResult *largest = NULL;
    for (guint i = 0; i < rungs->len; i++) {
        const ContestantResult *rung = g_ptr_array_index(rungs, i);
        if (verdict_differs(rung->step.verdict) &&
            (largest == NULL ||
             speedup_gap_percent(&rung->step) > speedup_gap_percent(&largest->step))) {
            largest = rung;
        }
    }
    return largest;
}
