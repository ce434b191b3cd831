/* What `gridlab diff` prints of two sides. */
#pragma once

#include "bench/present/output.h"
#include "bench/race/diff.h"

/* The first word is the verdict. */
void diff_print(const Diff *diff, OutputFormat format);
