/* The gallery: the list of all the charts that compared results get, and the drawing of each.
 *
 * A Chart here only says what is to be shown. case_bars.c, input_bars.c and question_bars.c turn it
 * into a BarChart, and curve_chart.c into a CurveChart. marks.h tells how those become a picture or
 * a part of a page. */
#pragma once

#include "bench/lab/analyze/input_set.h"
#include "bench/lab/analyze/question.h"
#include "bench/report/charts/bar_chart.h"

typedef enum {
    CHART_QUESTION,
    CHART_INPUTS,
    CHART_SPEEDUP,
    CHART_CURVES,
    CHART_PER_UNIT,
    CHART_HISTORY,
    CHART_LADDER,
    CHART_COUNTS,
    CHART_PHASES,
    CHART_MEMORY,
    CHART_SPREAD,
    CHART_TREND,
    CHART_KINDS
} ChartKind;

typedef struct {
    ChartKind kind;
    char *name;               /* safe as a file's name, and unique */
    const Question *question; /* for CHART_QUESTION, which has no series and no cases */
    const InputSet *inputs;   /* for CHART_INPUTS, which has no series */
    const Series *series;
    GPtrArray *cases; /* that it shows */
} Chart;

typedef struct {
    GPtrArray *charts; /* by kind */
    GPtrArray *series, *questions, *trends, *histories, *input_sets;
    char *machine; /* a sentence that names it */
    /* Where lists are crossed, `series` may run along a parameter. These give the growth with the
     * size all the same. */
    GPtrArray *series_by_size;
    Palette *palette;
} Gallery;

Gallery gallery_new(const Results *results);
void gallery_clear(Gallery *gallery);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gallery, gallery_clear)

static inline bool chart_has_curves(const Chart *chart) {
    return chart->kind == CHART_CURVES || chart->kind == CHART_PER_UNIT ||
           chart->kind == CHART_HISTORY || chart->kind == CHART_TREND;
}

/* What a chart without curves shows. */
BarChart *chart_bars(const Chart *chart, Palette *palette);

/* Returns the picture, or NULL after a failure. */
GString *chart_draw(const Gallery *gallery, const Chart *chart, PictureStyle style, GError **error);
