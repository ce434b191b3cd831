/* The lines of its own source in which a subject spends its time. Machine code is watched from
 * outside, by the sampler that `explain` uses too. A language with a runtime of its own is started
 * with a small sampler from data/runners, which prints the line that the program is on. */
#pragma once

#include "bench/judge/check/trial.h"
#include "bench/judge/diagnose/source_line.h"

enum { HOT_LINES = 3 };

/* Runs the subject on the test for a second or two. `lines` get the hottest first, each with its
 * share of the time as `what`. A line counts with all that it calls in libraries. If no line can be
 * found, as for an executable without its source, they stay as they are. */
bool hot_lines_find(const Subject *subject, const Test *test, SourceLine lines[HOT_LINES],
                    GError **error);
