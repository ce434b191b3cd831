/* --fail-if-slower: whether anything has become slower than a limit allows. */
#pragma once

#include "bench/analyze/results.h"

/* Of compared results. Each run is judged within itself, so the order of files cannot matter.
 * Where a run has another build, and no baseline was chosen, each variant is held against its own
 * twin. It names on standard error whatever fails, and whatever it cannot judge. */
ExitStatus gate_judge(const Results *results, bool baseline_chosen, double percent);
