/* What `gridlab explain` prints. */
#pragma once

#include "bench/cli/command.h"
#include "bench/explain/counts.h"

typedef struct {
    const Subject *subjects[2];
    Counts counts[2];
    guint count;
    Phase phase;
    const char *input;
    uint32_t steps, all_steps; /* that were counted, and that the input has */
} Explanation;

void explanation_print(const Explanation *explanation, OutputFormat format);

void explanation_clear(Explanation *explanation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Explanation, explanation_clear)
