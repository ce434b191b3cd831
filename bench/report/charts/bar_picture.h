/* A bar chart as a picture. */
#pragma once

#include "bench/report/charts/bar_chart.h"

/* Returns what panel_draw does. If the rows do not all fit, the picture has the first ones and says
 * so. */
GString *bar_picture(const BarChart *chart, const PictureStyle *style, GError **error);
