/* Where a subject's time goes, from samples of the line that it is on. */
#pragma once

#include "bench/judge/diagnose/source_line.h"

enum { HOT_LINES = 3 };

/* Builds the subject with its language's sampler, and runs it on the input for a second or two.
 * `lines` get the hottest first, each with its share as `what`. Those not found stay as they are.
 */
bool hot_lines_find(const Subject *subject, Instance *instance, SourceLine lines[HOT_LINES],
                    GError **error);
