/* --fail-if-slower: whether anything has become slower than a limit allows. */
#pragma once

#include "bench/analyze/results.h"

typedef enum {
    GATE_USUAL, /* each variant against its twin from another build, or else against the baseline */
    GATE_BASELINE, /* always against the baseline */
    GATE_PAIRS,    /* the same, and running out of time where the baseline does not is slower */
} GateKind;

/* Of compared results. Each run is judged within itself, so the order of files cannot matter. It
 * names on standard error whatever fails, and whatever it cannot judge. */
ExitStatus gate_judge(const Results *results, GateKind kind, double percent);
