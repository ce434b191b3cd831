/* A bar chart as a picture. */
#pragma once

#include "bench/present/bar_chart.h"

/* As canvas_draw. If the rows do not fit, the picture has the first and says so. */
GString *bar_picture(const BarChart *chart, PictureSize size, const char *format, GError **error);
