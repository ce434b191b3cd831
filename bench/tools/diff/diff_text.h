/* What `gridlab diff` prints of two sides. */
#pragma once

#include "bench/report/text/output.h"
#include "bench/tools/diff/diff.h"

/* The first word is the verdict. */
void diff_print(const Diff *diff, OutputFormat format);
