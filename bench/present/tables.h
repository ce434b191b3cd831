/* Compared results as tables. */
#pragma once

#include "bench/analyze/ladder.h"
#include "bench/analyze/series.h"
#include "bench/present/text_table.h"

void tables_append(const Results *results, TextStyle style, GString *out);
void tables_append_csv(const Results *results, GString *out);

/* Each rung with its speed-up over the one before. `title` heads the first column. */
void tables_append_ladder(const CaseResult *case_result, const char *title, TextStyle style,
                          GString *out);

/* Adds two cells: the ratio and its interval. */
void tables_add_speedup(TextTable *table, const Speedup *speedup);

/* In plain words where the results have them: "solid ice". */
const char *series_describe_input(const Series *series);

/* New strings, for headings and sentences. */
char *case_describe_input(const CaseResult *case_result); /* "solid ice (4,096 cells)" */
char *rung_describe(const ContestantResult *rung);       /* "1.52×", "1.001× (same)" or "wrong" */
char *case_describe_size(const CaseResult *case_result); /* "100 cells, 60 steps" */
char *
contestant_label(const ContestantResult *contestant); /* its name, and its run if it is unpaired */
