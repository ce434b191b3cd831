/* --fail-if-slower: whether anything has become slower than a limit allows. */
#pragma once

#include "bench/lab/analyze/results.h"

typedef enum {
    GATE_USUAL, /* each variant against its twin from another build, or else against the baseline */
    GATE_BASELINE, /* always against the baseline */
    GATE_LADDER,   /* each rung against the baseline, and against the rung before */
} GateKind;

/* Of compared results: EXIT_WRONG if anything was wrong, else EXIT_SLOWER if a slowdown beyond
 * `percent` is shown, else EXIT_UNJUDGED unless something was compared, every comparison is paired,
 * and every interval lies wholly within the limit. The order of the files does not matter. Whatever
 * does not pass is named on standard error. */
ExitStatus gate_judge(const Results *results, GateKind kind, double percent);

/* The one of two such statuses that the gate exits with. */
ExitStatus gate_worse(ExitStatus one, ExitStatus other);

/* A contestant with the status timeout takes at least this many times as long as its rival did in
 * its slowest round. NAN if the file does not give the budget. */
double gate_timeout_ratio(const ContestantResult *contestant, const ContestantResult *rival);
