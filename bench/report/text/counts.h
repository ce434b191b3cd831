/* Counts, for people. */
#pragma once

#include "bench/core/base/figures.h"
#include "bench/core/base/format.h"
#include "bench/report/text/text_table.h"

/* Three digits and a unit, such as "1.25 million" or "12.1 KiB". Empty if it was not measured. */
Formatted count_format(Figure figure, double value);

/* A table with a row for each count, and a column for each of the named samples. Two get a column
 * for their ratio too, and many are shared out evenly among several tables. */
void counts_append_table(const char *const *names, const Sample *samples, guint count,
                         TextStyle style, GString *out);

/* How far a count of two samples differs, weighed by what it costs. 0 if it does not. */
double counts_gap(const Sample samples[2], Figure figure);

/* Appends a sentence on what differs most, or that the work is identical. */
void counts_append_difference(const char *const names[2], const Sample samples[2], GString *text);
