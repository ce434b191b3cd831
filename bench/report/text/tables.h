/* Compared results as tables for people. export.h has those for programs. */
#pragma once

#include "bench/lab/analyze/ladder.h"
#include "bench/lab/analyze/series.h"
#include "bench/report/text/text_table.h"

/* Appends a table for each case, and one that sums up each series. */
void tables_append(const Results *results, TextStyle style, GString *out);

/* What follows a case's times: changes against another build, its ladder, counts and remarks. */
void tables_append_details(const CaseResult *case_result, TextStyle style, GString *out);

/* Each rung with its speed-up over the one before. `title` heads the first column. */
void tables_append_ladder(const CaseResult *case_result, const char *title, TextStyle style,
                          GString *out);

/* Adds two cells: the ratio and its interval. */
void tables_add_speedup(TextTable *table, const Speedup *speedup);
