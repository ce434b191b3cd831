/* A small table of texts, for a terminal, Markdown or HTML. */
#pragma once

#include "bench/report/text/text_style.h"

/* A row's first left-aligned cell leads to the element with that id. */
typedef struct {
    char id[32];
    bool has_failed;
} RowLink;

typedef struct {
    const char *alignment; /* 'l' or 'r' for each column */
    GPtrArray *cells;      /* row by row, the header first */

    /* These matter only on a page. */
    bool is_ordered;      /* each row refers to the one before, so the reader may not sort them */
    const RowLink *links; /* one for each row after the header; or NULL */
} TextTable;

TextTable text_table_new(const char *alignment);
TextTable text_table_with_header(const char *alignment, const char *const *names);
void text_table_add(TextTable *table, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends the table, without the columns that are empty, and frees it. */
void text_table_finish(TextTable *table, TextStyle style, GString *out);
