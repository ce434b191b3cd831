/* What --format chooses, and compared results on standard output. */
#pragma once

#include "bench/lab/analyze/results.h"
#include "bench/report/text/text_table.h"

typedef enum { OUTPUT_TABLE, OUTPUT_MARKDOWN, OUTPUT_CSV } OutputFormat;
extern const char *const output_format_names[];

/* The style in which that format is written. CSV has none. */
TextStyle output_style(OutputFormat format);

void output_tables(const Results *results, OutputFormat format);

/* Prints the findings, in sentences. */
void output_summary(const Results *results, TextStyle style);

/* Prints any failures, and then the tables of brief.h. */
void output_brief(const Results *results, TextStyle style);
