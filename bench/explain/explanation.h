/* The counts of one or two subjects on one input, for `gridlab explain`. */
#pragma once

#include "bench/explain/counts.h"

typedef struct {
    const Subject *subjects[2];
    Counts counts[2];
    guint count;
    Phase phase;
    const char *input;
    uint32_t steps, all_steps; /* that were counted, and that the input has */
} Explanation;

/* Of one or two Subjects, which must outlive it, in the explanation's phase. Without an `input` it
 * takes the judge's worst, cut to as many steps as valgrind can afford. */
bool explanation_make(Explanation *explanation, const GPtrArray *subjects, const char *input,
                      GError **error);

void explanation_clear(Explanation *explanation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Explanation, explanation_clear)
