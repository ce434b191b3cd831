/* Counts for people: their tables, and sentences on how they explain a gap in time. The words for
 * each count come from the table in core/base/figures.h. */
#pragma once

#include "bench/core/base/format.h"
#include "bench/lab/analyze/results.h"
#include "bench/report/text/text_table.h"

/* Three digits and a unit, such as "1.25 million" or "12.1 KiB". Empty if it was not measured. */
Formatted count_format(Figure figure, double value);

/* A table with a row for each count, and a column for each of the named samples. Two get a column
 * for their ratio too, and many are shared out evenly among several tables. */
void counts_append_table(const char *const *names, const Sample *samples, guint count,
                         TextStyle style, GString *out);

/* How far two samples differ in one count, for ranking the counts. It is the logarithm of their
 * ratio, made smaller where the count costs little. It is 0 if they do not differ beyond noise. */
double counts_gap(const Sample samples[2], Figure figure);

/* Appends a sentence on what differs most, or that the work is identical. */
void counts_append_difference(const char *const names[2], const Sample samples[2], GString *text);

/* Why the runner-up of a case is slower than its winner: "Why: copy moves each cell twice, so it
 * does more work. On small blocks it takes 2.10× as long as in place, and runs 2.22× the
 * instructions." Both must have counts. A new string, or NULL if the case is NULL. */
char *cause_describe(const CaseResult *case_result);

/* Only the first sentence of that, as a new string. NULL if the counts do not show why. */
char *cause_in_a_line(const CaseResult *case_result);

/* The same for a title: "copy takes 2.10× as long as in place: it does more work". A new string. */
char *cause_in_short(const ContestantResult *loser, const ContestantResult *winner, double ratio);
