/* The rows of results, packed for a page. plots/download.js makes a CSV file of them again.
 *
 * Most of a row is as in the last row of its variant, and is left out. The first line is the CSV's
 * header. Each other line has, with tabs between them, a number for the variant, and then the index
 * and the CSV text of each column that changed. At the start every column is empty. */
#pragma once

#include "bench/analyze/row.h"

typedef struct PackedRows PackedRows;

PackedRows *packed_rows_new(void);
void packed_rows_free(PackedRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PackedRows, packed_rows_free)

void packed_rows_add(PackedRows *rows, const Row *row);
const char *packed_rows_text(const PackedRows *rows);
