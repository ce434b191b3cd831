/* Compared results as tables. */
#pragma once

#include "bench/analyze/results.h"
#include "bench/present/text_table.h"

void tables_append(const Results *results, TextStyle style, GString *out);
void tables_append_csv(const Results *results, GString *out);

/* New strings, for headings. */
char *case_describe_size(const CaseResult *case_result); /* "100 cells, 60 steps" */
char *
contestant_label(const ContestantResult *contestant); /* its name, and its run if it is unpaired */
