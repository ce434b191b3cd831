/* The rows of hyperfine's --export-json. Its commands are the contestants of one case. With
 * parameters, each combination of their values is a case of a sweep. */
#pragma once

#include <jansson.h>

#include "bench/lab/analyze/row_reader.h"

/* `results` is the export's list of that name. `row` has the cells that all rows share. */
bool hyperfine_rows_read(json_t *results, Row row, TakeRow *take, void *context, GError **error);
