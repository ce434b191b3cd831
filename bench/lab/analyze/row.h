/* One row of a results file. docs/formats.md describes each column. */
#pragma once

#include <stddef.h>

#include "bench/core/base/failure.h"
#include "bench/core/base/settings.h"
#include "bench/core/base/terms.h"
#include "bench/core/process/cpu.h"

enum { RESULTS_FORMAT = 2 }; /* the one that is written, and the newest that is read */

#define STOPPING_FIXED "fixed"
#define STOPPING_DECIDE "decide"
#define STOPPING_UNPAIRED "unpaired" /* another tool timed the contestants one by one */

/* The note of a program that declines a benchmark because it does not have it. */
#define NOTE_NO_SUCH_BENCHMARK "no such benchmark"

/* Values of the column `checked` that warn the reader. */
#define CHECKED_NOTHING "nothing"
#define CHECKED_DIFFERENT "outputs differ"

/* Between the items of hottest_lines. No programming language uses this sign. */
#define LINE_SEPARATOR " ¦ "

/* A parameter's column is this and its name, as in hyperfine's exports. */
#define PARAMETER_PREFIX "parameter_"

/* An empty cell is "" or NAN. Whole numbers are doubles too, which hold them exactly. */
typedef struct {
    double format, round, threads, cells, steps, iterations, inputs, seed, sitting;
    double margin, seconds, slices, budget_seconds, size, input_bytes, joint_cases, prior;
    Sample sample;
    const char *run, *timer, *phase, *problem, *workload, *variant, *isa, *status;
    const char *role, *baseline, *note, *series, *question, *input_hash, *plan;
    const char *cpu, *compiler, *flags, *commit, *command, *date;
    const char *stopping, *original, *checked, *description, *hottest, *hottest_lines;
    const char *outcome, *picked, *unit, *side_name, *drawback, *build, *runs_ns, *folder;
    Caches caches;
    Settings settings;
} Row;

enum { TEXT_COLUMN = -1 };

typedef struct {
    const char *name;
    int32_t decimals; /* that are written; or TEXT_COLUMN */
    bool required;    /* no comparison can be made without it */
    size_t offset;    /* of its cell within a Row */
} Column;

/* Of Column: every column but those of the parameters, in the order in which they are written. The
 * first is `format`. */
const GArray *row_columns(void);

static inline const Column *row_column(guint index) {
    return &g_array_index(row_columns(), Column, index);
}

/* A row in which every cell is empty. */
Row row_empty(void);

static inline void *row_cell(const Row *row, const Column *column) {
    return (char *)row + column->offset;
}

/* Rounds each number as it will be written, so that a run judges the same values as a later reader
 * of its file. */
void row_round_as_written(Row *row);

/* These append to a line of any CSV the column names of the named parameters, and their values. */
void parameters_append_header(GString *line, const GPtrArray *names);
void parameters_append(GString *line, const GPtrArray *names, const Settings *settings);

/* Each appends one line. The columns of the parameters come last. */
void row_append_header(GString *line, const GPtrArray *parameter_names);
void row_append(GString *line, const Row *row, const GPtrArray *parameter_names);
