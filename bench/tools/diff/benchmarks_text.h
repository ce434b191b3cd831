/* What `gridlab diff --gbench` prints. A suite may have hundreds of benchmarks, so only those that
 * changed get a row. */
#pragma once

#include "bench/tools/diff/pairs.h"

/* The first word is the verdict on the whole suite. */
void benchmarks_append_text(const GArray *pairs, TextStyle style, GString *out);
