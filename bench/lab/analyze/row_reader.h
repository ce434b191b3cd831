/* Reads a results file row by row, as gridlab wrote it or as a spreadsheet saved it again. A file
 * that turns out to be JSON is passed on to json_rows.h. */
#pragma once

#include "bench/lab/analyze/row.h"

/* The row's texts last only for the call. */
typedef void TakeRow(void *context, const Row *row);

/* Messages call the file `name`. A last line that was cut short is left out, with a message. */
bool rows_read(FILE *file, const char *name, TakeRow *take, void *context, GError **error);
bool rows_read_file(const char *path, TakeRow *take, void *context, GError **error);
