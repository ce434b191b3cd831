/* --fail-if-slower: whether anything has become slower than a limit allows. */
#pragma once

#include "bench/lab/analyze/results.h"

typedef enum {
    GATE_USUAL, /* each variant against its twin from another build, or else against the baseline */
    GATE_BASELINE, /* always against the baseline */
    GATE_LADDER,   /* each rung against the baseline, and against the rung before */
} GateKind;

/* Judges compared results. Returns EXIT_WRONG if any contestant was wrong or crashed, and else
 * EXIT_SLOWER if one is shown to be slower by more than `percent`. It returns EXIT_OK only if
 * something was compared, every comparison is paired, and every interval lies wholly within the
 * limit. Anything else is EXIT_UNJUDGED.
 *
 * The order of the files does not matter. Whatever does not pass is named on standard error. */
ExitStatus gate_judge(const Results *results, GateKind kind, double percent);

/* Whether the contestant was wrong or crashed. A benchmark is not blamed if it fails in the
 * baseline too, since before version 1.8 Google Benchmark has no other way to skip one. */
bool gate_blames(const CaseResult *case_result, const ContestantResult *one);

/* The graver of two statuses from gate_judge. */
ExitStatus gate_worse(ExitStatus one, ExitStatus other);

/* A contestant that timed out has no time, but it took longer than its budget. This is that budget
 * divided by the rival's slowest round, and so the least that the ratio of their times can be. NAN
 * if the file does not give the budget. */
double gate_timeout_ratio(const ContestantResult *contestant, const ContestantResult *rival);
