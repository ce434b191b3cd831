/* Compared results for other programs to read. docs/formats.md describes each column and key. */
#pragma once

#include "bench/lab/analyze/results.h"

/* Appends a CSV table with a row for each contestant of each case. */
void export_append_csv(const Results *results, GString *out);

/* Prints JSON in the shape of Google Benchmark's, which its compare.py and the dashboards read. It
 * has an entry for each contestant with a time, and the others are named on standard error. A
 * control would only repeat its original, and is left out. */
void export_print_json(const Results *results);
