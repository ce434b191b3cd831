/* Which charts compared results gets, and drawing them. */
#pragma once

#include "bench/analyze/series.h"
#include "bench/present/palette.h"

typedef enum {
    CHART_SPEEDUP,
    CHART_SCALING,
    CHART_LADDER,
    CHART_COUNTS,
    CHART_PHASES,
    CHART_MEMORY,
    CHART_SPREAD,
    CHART_KINDS
} ChartKind;

typedef struct {
    ChartKind kind;
    char *name; /* safe as a file's name, and unique */
    const char *title;
    const Series *series;
    GPtrArray *cases; /* that it shows */
} Chart;

typedef struct {
    GPtrArray *charts; /* by kind */
    GPtrArray *series;
    Palette *palette;
} Gallery;

Gallery gallery_new(const Results *results);
void gallery_clear(Gallery *gallery);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gallery, gallery_clear)

/* "speedup", "scaling" and so on. */
const char *chart_kind_name(ChartKind kind);

/* drawing.c. Returns the picture, or NULL after a failure. `format` is "svg" or "png". */
GString *chart_draw(const Chart *chart, Palette *palette, const char *format, GError **error);
