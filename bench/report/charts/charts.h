/* Which charts compared results get, and drawing them. */
#pragma once

#include "bench/lab/analyze/question.h"
#include "bench/report/charts/bar_chart.h"

typedef enum {
    CHART_QUESTION,
    CHART_SPEEDUP,
    CHART_CURVES,
    CHART_LADDER,
    CHART_COUNTS,
    CHART_PHASES,
    CHART_MEMORY,
    CHART_SPREAD,
    CHART_KINDS
} ChartKind;

typedef struct {
    ChartKind kind;
    char *name;               /* safe as a file's name, and unique */
    const Question *question; /* for CHART_QUESTION, which has no series and no cases */
    const Series *series;
    GPtrArray *cases; /* that it shows */
} Chart;

typedef struct {
    GPtrArray *charts; /* by kind */
    GPtrArray *series, *questions;
    GPtrArray
        *series_by_size; /* for the growth of crossed lists, whose `series` may run otherwise */
    Palette *palette;
} Gallery;

Gallery gallery_new(const Results *results);
void gallery_clear(Gallery *gallery);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gallery, gallery_clear)

/* For any kind but CHART_CURVES. */
BarChart *chart_bars(const Chart *chart, Palette *palette);

/* Returns the picture, or NULL after a failure. `format` is "svg", "png" or "pdf". */
GString *chart_draw(const Chart *chart, Palette *palette, PictureSize size, const char *format,
                    GError **error);
