/* A table with a bar in each row, before it becomes a picture (bar_picture.h) or HTML
 * (pages/chart_html.h). Every text has a cell of its own beside the bars, so that no bar or line
 * can run through it. */
#pragma once

#include <math.h>

#include "bench/lab/analyze/consensus.h"
#include "bench/report/charts/palette.h"
#include "bench/report/charts/panel.h"

enum { MOST_BAR_COLUMNS = 8, MOST_BAR_ROWS = 60 };

typedef struct {
    const char *heading;
    Alignment alignment;
    const char *problem, *variant; /* the variant that the column is about, or NULL */
    bool is_minor;                 /* a narrow page moves it below the others */
} BarColumn;

typedef struct {
    const char *group; /* the name of the group that starts here, or NULL */
    /* If the row only marks where the winner changes, the words that say so. Otherwise NULL. */
    const char *crossing;
    const char *cells[MOST_BAR_COLUMNS]; /* NULL is empty */
    Estimate value;                      /* NAN for no bar */
    double marks[MARKER_COUNT];          /* its value in each of the chart's `setups`, or NAN */
    uint32_t rgb;
    const CaseResult *case_result;      /* or NULL, if the chart is not of results */
    const ContestantResult *contestant; /* whose name is in the first cell; or NULL */
} Bar;

typedef struct {
    Captions captions;
    BarColumn columns[MOST_BAR_COLUMNS];
    guint column_count, columns_before; /* the others come after the bars */
    GArray *bars;                       /* of Bar */
    ChartAxis axis;
    const char *axis_caption;
    double origin; /* where bars start */
    double floor;  /* the value at which a dashed line crosses all rows, or NAN */
    /* Each row has a histogram of its contestant's runs in place of a bar. The axis is then in
     * percent from the median. */
    bool shows_runs;
    const char *setups[MARKER_COUNT]; /* the labels of those that have a marker, and then NULL */
    Palette *palette;
    GStringChunk *texts;
} BarChart;

/* Bars start at 1 on an axis of ratios, and at 0 on any other. */
BarChart *bar_chart_new(AxisUnit unit, const char *axis_caption, Palette *palette);
void bar_chart_free(BarChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BarChart, bar_chart_free)

/* Each returns a text that lasts as long as the chart. The second frees its argument. */
const char *bar_chart_text(BarChart *chart, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *bar_chart_take(BarChart *chart, char *text);

/* Adds columns: 'l' or 'r' for each heading, and '|' where the bars go. */
void bar_chart_add_columns(BarChart *chart, const char *alignment, const char *const *headings);

/* Adds a row, which may be changed until the next is added. */
Bar *bar_chart_add(BarChart *chart, const CaseResult *case_result, Estimate value);

/* Gives the row a mark for its value in one setup, and the chart's key an entry for that. The bar
 * is shortened so that it shows only what holds in each. Add the row without a value. */
void bar_chart_add_mark(BarChart *chart, Bar *bar, const Setup *setup, double value);

/* The least height of a row, in ems. */
double bar_chart_row_height(const BarChart *chart);

/* Whether any cell of the column has a text. An output leaves out a column that has none. */
bool bar_chart_uses(const BarChart *chart, guint column);

/* For an output that has room for only the first rows: a sentence that says so. A new string. */
char *bar_chart_describe_cut(const BarChart *chart, guint rows);

/* Where an output has put one row's bar. All three are in ems. */
typedef struct {
    double width;  /* of the plot. A page gives the least that it can be. */
    double middle; /* of the row, below the plot's top */
    double thickness;
} BarSpace;

/* Adds to an array of Mark what the plot shows in this row: the bar with its interval, its marks,
 * the histogram of the runs, or the sign of a crossing. */
void bar_chart_mark_row(const BarChart *chart, const Bar *bar, BarSpace space, GArray *marks);

/* Adds the upright lines that run through all rows: at the origin, and at the floor. */
void bar_chart_mark_guides(const BarChart *chart, double height, GArray *marks);

static inline const Bar *bar_at(const BarChart *chart, guint index) {
    return &g_array_index(chart->bars, Bar, index);
}

static inline Estimate without_interval(double value) {
    return (Estimate){value, NAN, NAN};
}
