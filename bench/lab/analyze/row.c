#include "bench/lab/analyze/row.h"

#include <math.h>

#include "bench/core/base/csv_writer.h"

#define TEXT(name, required)                                                                       \
    { #name, TEXT_COLUMN, required, offsetof(Row, name) }
#define NUMBER(name, decimals, required)                                                           \
    { #name, decimals, required, offsetof(Row, name) }
#define CACHE(name, level)                                                                         \
    { #name, 0, false, offsetof(Row, caches.bytes[(level)-1]) }

static Column figure_column(Figure figure) {
    return (Column){figure_info[figure].name, figure_info[figure].decimals,
                    figure == FIGURE_WALL_NS,
                    offsetof(Row, sample.figures) + figure * sizeof(double)};
}

static bool has_column(const GArray *columns, const char *name) {
    for (guint i = 0; i < columns->len; i++) {
        if (strcmp(g_array_index(columns, Column, i).name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Scripts count columns, so those that have been released keep their places. Any figure that has no
 * place among them comes after them. */
static gpointer list_columns(gpointer unused G_GNUC_UNUSED) {
    const Column placed[] = {
        NUMBER(format, 0, true),
        TEXT(run, true),
        NUMBER(round, 0, true),
        TEXT(timer, true),
        TEXT(phase, true),
        TEXT(problem, true),
        TEXT(workload, true),
        TEXT(variant, true),
        TEXT(isa, false),
        NUMBER(threads, 0, false),
        NUMBER(cells, 0, false),
        NUMBER(steps, 0, false),
        figure_column(FIGURE_WALL_NS),
        figure_column(FIGURE_CPU_NS),
        figure_column(FIGURE_PEAK_BYTES),
        TEXT(status, true),
        TEXT(note, false),
        TEXT(role, false),
        TEXT(baseline, false),
        TEXT(series, false),
        TEXT(question, false),
        NUMBER(iterations, 0, false),
        NUMBER(inputs, 0, false),
        TEXT(input_hash, false),
        NUMBER(seed, 0, false),
        TEXT(plan, false),
        NUMBER(sitting, 0, false),
        TEXT(cpu, false),
        TEXT(compiler, false),
        TEXT(flags, false),
        TEXT(commit, false),
        TEXT(command, false),
        TEXT(date, false),
        TEXT(stopping, false),
        NUMBER(margin, 4, false),
        NUMBER(seconds, 4, false),
        NUMBER(slices, 0, false),
        figure_column(FIGURE_CPU_SHARE),
        TEXT(original, false),
        TEXT(checked, false),
        TEXT(description, false),
        figure_column(FIGURE_SKIPPED_STEPS),
        figure_column(FIGURE_INSTRUCTIONS),
        figure_column(FIGURE_L1_MISSES),
        figure_column(FIGURE_LAST_LEVEL_MISSES),
        figure_column(FIGURE_BRANCH_MISSES),
        figure_column(FIGURE_ALLOCATIONS),
        figure_column(FIGURE_ALLOCATED_BYTES),
        figure_column(FIGURE_PEAK_HEAP_BYTES),
        figure_column(FIGURE_PEAK_STACK_BYTES),
        TEXT(hottest, false),
        TEXT(hottest_lines, false),
        TEXT(outcome, false),
        TEXT(picked, false),
        NUMBER(budget_seconds, 4, false),
        figure_column(FIGURE_PAGE_FAULTS),
        NUMBER(size, 0, false),
        NUMBER(input_bytes, 0, false),
        TEXT(unit, false),
        TEXT(side_name, false),
        TEXT(drawback, false),
        CACHE(l1_bytes, 1),
        CACHE(l2_bytes, 2),
        CACHE(l3_bytes, 3),
        figure_column(FIGURE_MEAN_NS),
        figure_column(FIGURE_SLOWEST_NS),
        figure_column(FIGURE_PROCESSED_BYTES),
        figure_column(FIGURE_PROCESSED_ITEMS),
        NUMBER(joint_cases, 0, false),
        NUMBER(prior, 2, false),
        TEXT(build, false),
        TEXT(runs_ns, false),
        TEXT(folder, false),
    };
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));
    g_array_append_vals(columns, placed, G_N_ELEMENTS(placed));
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        const Column column = figure_column(figure);
        if (!has_column(columns, column.name)) {
            g_array_append_val(columns, column);
        }
    }
    return columns;
}

const GArray *row_columns(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_columns, NULL);
}

Row row_empty(void) {
    Row row = {0};
    for (guint i = 0; i < row_columns()->len; i++) {
        const Column *column = row_column(i);
        if (column->decimals == TEXT_COLUMN) {
            *(const char **)row_cell(&row, column) = "";
        } else {
            *(double *)row_cell(&row, column) = NAN;
        }
    }
    return row;
}

static double rounded_to(int32_t decimals, double number) {
    return round(number * pow(10, decimals)) / pow(10, decimals);
}

/* A time of a few nanoseconds keeps two more decimals, or its rounding would hide a percent. */
static int32_t decimals_for(const Column *column, double number) {
    return column->decimals + (number < 10 && g_str_has_suffix(column->name, "_ns") ? 2 : 0);
}

void row_round_as_written(Row *row) {
    for (guint i = 0; i < row_columns()->len; i++) {
        const Column *column = row_column(i);
        if (column->decimals != TEXT_COLUMN) {
            double *cell = row_cell(row, column);
            *cell = rounded_to(decimals_for(column, *cell), *cell);
        }
    }
}

void parameters_append_header(GString *line, const GPtrArray *names) {
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *column = g_strconcat(PARAMETER_PREFIX, names->pdata[i], NULL);
        csv_add_text(line, column);
    }
}

/* csv_add_text would put an apostrophe before a negative number, to keep a spreadsheet from running
 * it. A number needs no such guard, and so is written as it is. */
void parameters_append(GString *line, const GPtrArray *names, const Settings *settings) {
    for (guint i = 0; i < names->len; i++) {
        const char *value = settings_value(settings, names->pdata[i]);
        if (isnan(setting_number(value))) {
            csv_add_text(line, value);
        } else {
            csv_add_term(line, value);
        }
    }
}

void row_append_header(GString *line, const GPtrArray *parameter_names) {
    for (guint i = 0; i < row_columns()->len; i++) {
        csv_add_text(line, row_column(i)->name);
    }
    parameters_append_header(line, parameter_names);
    csv_end_row(line);
}

/* A file from elsewhere may have more decimals than gridlab writes, and they are kept. */
static void add_number(GString *line, const Column *column, double number) {
    if (isnan(number)) {
        csv_add_number(line, number);
    } else if (rounded_to(column->decimals, number) == number) {
        g_string_append_printf(line, "%.*f,", column->decimals, number);
    } else {
        g_string_append_printf(line, "%.15g,", number);
    }
}

void row_append(GString *line, const Row *row, const GPtrArray *parameter_names) {
    for (guint i = 0; i < row_columns()->len; i++) {
        const Column *column = row_column(i);
        if (column->decimals == TEXT_COLUMN) {
            csv_add_text(line, *(const char **)row_cell(row, column));
        } else {
            add_number(line, column, *(double *)row_cell(row, column));
        }
    }
    parameters_append(line, parameter_names, &row->settings);
    csv_end_row(line);
}
