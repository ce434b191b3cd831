/* `gridlab plot`: choosing charts of compared results, and writing them into a folder. */
#pragma once

#include "bench/report/charts/charts.h"

typedef struct {
    const char *folder;
    PictureStyle style;
    GStrv questions, workloads; /* that choose the charts; NULL if not given */
    bool all;
    bool force;    /* it may replace a file that is not an earlier chart */
    bool is_quiet; /* it prints nothing, and having nothing to draw is no failure */
} Plot;

/* The main charts, as SVG of the usual size. */
Plot plot_new(const char *folder);

bool plot_write(const Plot *plot, const Results *results, GError **error);
