/* A table as CSV. Each field is added with the name of its column, so that the header cannot
 * disagree with the rows. Every row must add the same columns in the same order, and a table needs
 * at least one row. */
#pragma once

#include "bench/core/base/figures.h"
#include "bench/core/base/settings.h"

typedef struct {
    GString *header; /* is written while the first row is */
    GString *rows;
    bool is_first_row;
    bool has_figure[FIGURE_COUNT]; /* in the row that is being written */
} CsvTable;

CsvTable csv_table_new(void);

void csv_table_add_text(CsvTable *table, const char *column, const char *text);
void csv_table_add_number(CsvTable *table, const char *column, double number);

/* Adds a column for one figure, or for each from `first` to `last`, under the figure's name. */
void csv_table_add_figure(CsvTable *table, const Sample *sample, Figure figure);
void csv_table_add_figures(CsvTable *table, const Sample *sample, Figure first, Figure last);

/* Adds a column for every count that the row lacks so far. A table with counts calls this after its
 * released columns, so that a new count appears in it and moves none of those. */
void csv_table_add_other_counts(CsvTable *table, const Sample *sample);

/* Adds a column for each of the named parameters, with its value in `settings`. */
void csv_table_add_parameters(CsvTable *table, const GPtrArray *names, const Settings *settings);

void csv_table_end_row(CsvTable *table);

/* Appends the header and the rows to `out`, and frees the table. */
void csv_table_finish(CsvTable *table, GString *out);
