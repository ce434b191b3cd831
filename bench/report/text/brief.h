/* Compared results at a glance: one small table of the answers to the questions, and one of the
 * fastest variant of each problem. */
#pragma once

#include "bench/lab/analyze/results.h"
#include "bench/report/text/text_table.h"

void brief_append(const Results *results, TextStyle style, GString *out);
