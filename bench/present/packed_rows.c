#include "bench/present/packed_rows.h"

#include <math.h>

typedef struct {
    guint number;
    Row row;
} LastRow;

struct PackedRows {
    GString *text;
    GHashTable *last_rows; /* by variant */
    GStringChunk *texts;   /* of those */
};

PackedRows *packed_rows_new(void) {
    PackedRows *rows = g_new(PackedRows, 1);
    *rows = (PackedRows){g_string_new(NULL),
                         g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                         g_string_chunk_new(4096)};
    row_append_header(rows->text);
    return rows;
}

void packed_rows_free(PackedRows *rows) {
    g_string_free(rows->text, TRUE);
    g_hash_table_unref(rows->last_rows);
    g_string_chunk_free(rows->texts);
    g_free(rows);
}

/* Copies one cell into `last`, and returns whether that changed it. */
static bool update(const PackedRows *rows, Row *last, const Row *row, const Column *column) {
    if (column->decimals == TEXT_COLUMN) {
        const char **kept = row_cell(last, column);
        const char *text = *(const char **)row_cell(row, column);
        const bool changed = strcmp(*kept, text) != 0;
        *kept = changed ? g_string_chunk_insert_const(rows->texts, text) : *kept;
        return changed;
    }
    double *kept = row_cell(last, column);
    const double number = *(const double *)row_cell(row, column);
    const bool changed = isnan(number) ? !isnan(*kept) : number != *kept;
    *kept = number;
    return changed;
}

void packed_rows_add(PackedRows *rows, const Row *row) {
    LastRow *last = g_hash_table_lookup(rows->last_rows, row->variant);
    if (last == NULL) {
        last = g_new(LastRow, 1);
        *last = (LastRow){g_hash_table_size(rows->last_rows), row_empty()};
        g_hash_table_insert(rows->last_rows, g_string_chunk_insert_const(rows->texts, row->variant),
                            last);
    }
    g_string_append_printf(rows->text, "%u", last->number);
    for (size_t c = 0; c < COLUMN_COUNT; c++) {
        if (update(rows, &last->row, row, &row_columns[c])) {
            g_string_append_printf(rows->text, "\t%zu\t", c);
            row_append_cell(rows->text, row, &row_columns[c]);
        }
    }
    g_string_append_c(rows->text, '\n');
}

const char *packed_rows_text(const PackedRows *rows) {
    return rows->text->str;
}
