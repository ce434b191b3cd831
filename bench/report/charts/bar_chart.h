/* A table with a bar in each row, before it becomes a picture or HTML. Every text has a cell of its
 * own beside the bars, so nothing can cross it. */
#pragma once

#include <math.h>

#include "bench/lab/analyze/results.h"
#include "bench/report/charts/palette.h"
#include "bench/report/charts/panel.h"

enum { MOST_BAR_COLUMNS = 8 };

typedef struct {
    const char *heading;
    Alignment alignment;
    const char *problem, *variant; /* if the column is one variant's */
    bool is_minor;                 /* a narrow page moves it below the others */
} BarColumn;

typedef struct {
    const char *group;                   /* the name of the group that starts here, or NULL */
    const char *crossing;                /* if the row only marks one, its words */
    const char *cells[MOST_BAR_COLUMNS]; /* NULL is empty */
    Estimate value;                      /* NAN for no bar */
    uint32_t rgb;
    const CaseResult *case_result;      /* or NULL, if the chart is not of results */
    const ContestantResult *contestant; /* whose name is in the first cell; or NULL */
} Bar;

typedef struct {
    Captions captions;
    BarColumn columns[MOST_BAR_COLUMNS];
    guint column_count, columns_before; /* the others come after the bars */
    GArray *bars;                       /* of Bar */
    Axis axis;
    const char *axis_caption;
    double origin;     /* where bars start */
    double floor;      /* a dashed line, or NAN */
    bool shows_rounds; /* as dots in place of the bars, in percent from their median */
    Palette *palette;
    GStringChunk *texts;
} BarChart;

/* Bars start at 1 on an axis of ratios, and at 0 on any other. */
BarChart *bar_chart_new(Unit unit, const char *axis_caption, Palette *palette);
void bar_chart_free(BarChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BarChart, bar_chart_free)

/* Each returns a text that lasts as long as the chart. The second frees its argument. */
const char *bar_chart_text(BarChart *chart, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *bar_chart_take(BarChart *chart, char *text);

/* Adds columns: 'l' or 'r' for each heading, and '|' where the bars go. */
void bar_chart_add_columns(BarChart *chart, const char *alignment, const char *const *headings);

/* Adds a row, which may be changed until the next is added. */
Bar *bar_chart_add(BarChart *chart, const CaseResult *case_result, Estimate value);

/* Whether a cell of the column has a text. The others are left out. */
bool bar_chart_uses(const BarChart *chart, guint column);

static inline const Bar *bar_at(const BarChart *chart, guint index) {
    return &g_array_index(chart->bars, Bar, index);
}

static inline Estimate without_interval(double value) {
    return (Estimate){value, NAN, NAN};
}
