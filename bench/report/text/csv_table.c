#include "bench/report/text/csv_table.h"

#include "bench/core/base/csv_writer.h"
#include "bench/lab/analyze/row.h"

CsvTable csv_table_new(void) {
    return (CsvTable){
        .header = g_string_new(NULL), .rows = g_string_new(NULL), .is_first_row = true};
}

static void name_column(CsvTable *table, const char *column) {
    if (table->is_first_row) {
        csv_add_text(table->header, column);
    }
}

void csv_table_add_text(CsvTable *table, const char *column, const char *text) {
    name_column(table, column);
    csv_add_text(table->rows, text);
}

void csv_table_add_number(CsvTable *table, const char *column, double number) {
    name_column(table, column);
    csv_add_number(table->rows, number);
}

void csv_table_add_figure(CsvTable *table, const Sample *sample, Figure figure) {
    csv_table_add_number(table, figure_info[figure].name, sample->figures[figure]);
    table->has_figure[figure] = true;
}

void csv_table_add_figures(CsvTable *table, const Sample *sample, Figure first, Figure last) {
    for (Figure figure = first; figure <= last; figure++) {
        csv_table_add_figure(table, sample, figure);
    }
}

void csv_table_add_other_counts(CsvTable *table, const Sample *sample) {
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
        if (!table->has_figure[figure]) {
            csv_table_add_figure(table, sample, figure);
        }
    }
}

void csv_table_add_parameters(CsvTable *table, const GPtrArray *names, const Settings *settings) {
    if (table->is_first_row) {
        parameters_append_header(table->header, names);
    }
    parameters_append(table->rows, names, settings);
}

void csv_table_end_row(CsvTable *table) {
    csv_end_row(table->rows);
    table->is_first_row = false;
    memset(table->has_figure, 0, sizeof table->has_figure);
}

void csv_table_finish(CsvTable *table, GString *out) {
    csv_end_row(table->header);
    g_string_append(out, table->header->str);
    g_string_append(out, table->rows->str);
    g_string_free(table->header, TRUE);
    g_string_free(table->rows, TRUE);
}
