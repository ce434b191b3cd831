/* A bar chart as a picture. */
#pragma once

#include "bench/report/charts/bar_chart.h"

/* As panel_draw. If the rows do not fit, the picture has the first and says so. */
GString *bar_picture(const BarChart *chart, PictureSize size, const char *format, GError **error);
