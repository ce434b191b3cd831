/* Phrases about inputs, contestants and speed-ups, which tables, findings and charts share. */
#pragma once

#include "bench/core/base/format.h"
#include "bench/lab/analyze/series.h"

/* "2.00×", and "12.1 KiB". Empty if there is none. */
Formatted speedup_describe(const Speedup *speedup);
Formatted contestant_describe_memory(const ContestantResult *contestant);

/* In plain words where the results have them, and with what its cases have in common: "solid ice"
 * or "ragged ice (4,096 cells)". A new string. */
char *series_describe_input(const Series *series);

/* Its verdict, or why it has none. */
const char *contestant_outcome(const ContestantResult *contestant);

/* New strings. */
char *case_describe_input(const CaseResult *case_result); /* "solid ice (4,096 cells)" */
char *case_describe_size(const CaseResult *case_result);  /* "100 cells, density 2, 60 steps" */
char *case_describe_work(const CaseResult *case_result);  /* what is timed: "the steps alone" */
char *speedup_describe_interval(const Speedup *speedup);  /* "1.95 to 2.05" */
char *rung_describe(const ContestantResult *rung); /* "1.52×", "1.001× (same)" or "wrong" */
char *contestant_label(const ContestantResult *contestant); /* with its run if unpaired */

/* For a case's own table, with the name that commands take: "DFS (copy+dfs)". A new string. */
char *contestant_label_in_full(const ContestantResult *contestant);

/* For a subtitle: what is timed, and on what. New strings. */
char *case_describe_setting(const CaseResult *case_result);
char *series_describe_setting(const Series *series);

/* "2.00×" where the speeds differ, and otherwise such as "1.001× (same)". A new string. */
char *speedup_describe_with(const Speedup *speedup, const char *verdict);

/* "2.00× to 3.00×", or "2.00×" if the two read the same. */
void append_range(Formatted least, Formatted most, const char *unit, GString *text);

/* "is 2.00× to 3.00× as fast as grid" */
void append_as_fast(double least, double most, const char *rival, GString *text);

/* "plan is 2.00× as fast as grid". A new string. */
char *speedup_in_short(const char *name, const Speedup *speedup, const char *rival);

/* "is 40× as fast as grid (95% interval 38 to 41)" */
void speedup_append(const Speedup *speedup, const char *rival, GString *text);

/* " (95% interval 38 to 41)" */
void append_interval(const Speedup *speedup, GString *text);
