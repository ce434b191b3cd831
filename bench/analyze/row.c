#include "bench/analyze/row.h"

#include <csv.h>
#include <math.h>

#include "bench/support/format.h"

#define TEXT(name, required)                                                                       \
    { #name, TEXT_COLUMN, required, offsetof(Row, name) }
#define NUMBER(name, decimals, required)                                                           \
    { #name, decimals, required, offsetof(Row, name) }
#define FIGURE(name, figure, decimals)                                                             \
    { #name, decimals, (figure) == FIGURE_WALL_NS, offsetof(Row, sample.figures[figure]) }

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

/* An apostrophe in front keeps these as text. It guards itself too, so the step can be undone. */
static bool needs_guard(const char *text) {
    text += strspn(text, " ");
    return *text != '\0' && strchr("=+-@'", *text) != NULL;
}

const char *csv_unguarded(const char *field) {
    return field + (*field == '\'' && needs_guard(field + 1));
}

void csv_append_text(GString *line, const char *text) {
    g_autofree char *printable = format_printable(text, false);
    g_autofree char *field = g_strconcat(needs_guard(printable) ? "'" : "", printable, NULL);
    if (strpbrk(field, "\",; ") == NULL) {
        g_string_append(line, field);
        return;
    }
    const size_t start = line->len;
    const size_t length = csv_write(NULL, 0, field, strlen(field));
    g_string_set_size(line, start + length);
    csv_write(line->str + start, length, field, strlen(field));
}

void row_append_header(GString *line) {
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        g_string_append_printf(line, "%s%c", row_columns[i].name,
                               i + 1 < COLUMN_COUNT ? ',' : '\n');
    }
}

/* A file from elsewhere may have more decimals than gridlab writes, and they are kept. */
void row_append_cell(GString *line, const Row *row, const Column *column) {
    const void *cell = row_cell(row, column);
    if (column->decimals == TEXT_COLUMN) {
        csv_append_text(line, *(const char *const *)cell);
        return;
    }
    const double number = *(const double *)cell;
    if (rounded_for(column, number) == number) {
        g_string_append_printf(line, "%.*f", column->decimals, number);
    } else if (!isnan(number)) {
        g_string_append_printf(line, "%.15g", number);
    }
}

void row_append(GString *line, const Row *row) {
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        row_append_cell(line, row, &row_columns[i]);
        g_string_append_c(line, i + 1 < COLUMN_COUNT ? ',' : '\n');
    }
}
