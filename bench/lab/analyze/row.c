#include "bench/lab/analyze/row.h"

#include <math.h>

#include "bench/core/base/csv_writer.h"

#define TEXT(name, required)                                                                       \
    { #name, TEXT_COLUMN, required, offsetof(Row, name) }
#define NUMBER(name, decimals, required)                                                           \
    { #name, decimals, required, offsetof(Row, name) }
#define FIGURE(name, figure, decimals)                                                             \
    { #name, decimals, (figure) == FIGURE_WALL_NS, offsetof(Row, sample.figures[figure]) }
#define CACHE(name, level)                                                                         \
    { #name, 0, false, offsetof(Row, caches.bytes[(level)-1]) }

/* Scripts count columns, so a new one goes at the end. */
const Column row_columns[COLUMN_COUNT] = {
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
    FIGURE(wall_ns, FIGURE_WALL_NS, 2),
    FIGURE(cpu_ns, FIGURE_CPU_NS, 2),
    FIGURE(peak_bytes, FIGURE_PEAK_BYTES, 0),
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
    FIGURE(cpu_share, FIGURE_CPU_SHARE, 2),
    TEXT(original, false),
    TEXT(checked, false),
    TEXT(description, false),
    FIGURE(skipped_steps, FIGURE_SKIPPED_STEPS, 0),
    FIGURE(instructions, FIGURE_INSTRUCTIONS, 0),
    FIGURE(l1_misses, FIGURE_L1_MISSES, 0),
    FIGURE(last_level_misses, FIGURE_LAST_LEVEL_MISSES, 0),
    FIGURE(branch_misses, FIGURE_BRANCH_MISSES, 0),
    FIGURE(allocations, FIGURE_ALLOCATIONS, 0),
    FIGURE(allocated_bytes, FIGURE_ALLOCATED_BYTES, 0),
    FIGURE(peak_heap_bytes, FIGURE_PEAK_HEAP_BYTES, 0),
    FIGURE(peak_stack_bytes, FIGURE_PEAK_STACK_BYTES, 0),
    TEXT(hottest, false),
    TEXT(hottest_lines, false),
    TEXT(outcome, false),
    TEXT(picked, false),
    NUMBER(budget_seconds, 4, false),
    FIGURE(page_faults, FIGURE_PAGE_FAULTS, 0),
    NUMBER(size, 0, false),
    NUMBER(input_bytes, 0, false),
    TEXT(unit, false),
    TEXT(side_name, false),
    TEXT(drawback, false),
    CACHE(l1_bytes, 1),
    CACHE(l2_bytes, 2),
    CACHE(l3_bytes, 3),
    FIGURE(mean_ns, FIGURE_MEAN_NS, 2),
    FIGURE(slowest_ns, FIGURE_SLOWEST_NS, 2),
};

Row row_empty(void) {
    Row row = {0};
    for (const Column *column = row_columns; column < row_columns + COLUMN_COUNT; column++) {
        if (column->decimals == TEXT_COLUMN) {
            *(const char **)row_cell(&row, column) = "";
        } else {
            *(double *)row_cell(&row, column) = NAN;
        }
    }
    return row;
}

static double rounded_for(const Column *column, double number) {
    return round(number * pow(10, column->decimals)) / pow(10, column->decimals);
}

void row_round_as_written(Row *row) {
    for (const Column *column = row_columns; column < row_columns + COLUMN_COUNT; column++) {
        if (column->decimals != TEXT_COLUMN) {
            double *cell = row_cell(row, column);
            *cell = rounded_for(column, *cell);
        }
    }
}

void parameters_append_header(GString *line, const GPtrArray *names) {
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *column = g_strconcat(PARAMETER_PREFIX, names->pdata[i], NULL);
        csv_add_text(line, column);
    }
}

/* A negative number is no formula, and stays a number. */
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
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        csv_add_text(line, row_columns[i].name);
    }
    parameters_append_header(line, parameter_names);
    csv_end_row(line);
}

/* A file from elsewhere may have more decimals than gridlab writes, and they are kept. */
static void add_number(GString *line, const Column *column, double number) {
    if (isnan(number)) {
        csv_add_number(line, number);
    } else if (rounded_for(column, number) == number) {
        g_string_append_printf(line, "%.*f,", column->decimals, number);
    } else {
        g_string_append_printf(line, "%.15g,", number);
    }
}

void row_append(GString *line, const Row *row, const GPtrArray *parameter_names) {
    for (const Column *column = row_columns; column < row_columns + COLUMN_COUNT; column++) {
        if (column->decimals == TEXT_COLUMN) {
            csv_add_text(line, *(const char **)row_cell(row, column));
        } else {
            add_number(line, column, *(double *)row_cell(row, column));
        }
    }
    parameters_append(line, parameter_names, &row->settings);
    csv_end_row(line);
}
