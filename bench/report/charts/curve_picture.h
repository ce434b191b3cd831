/* A curve chart as a picture: its plot, with the key to the right of it. */
#pragma once

#include "bench/report/charts/curve_chart.h"

/* Returns what panel_draw does. If the key does not fit, the picture has only the fastest curves
 * and says so. */
GString *curve_picture(const CurveChart *chart, const PictureStyle *style, GError **error);
