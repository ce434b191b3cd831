/* Charts within a page. They follow the page's width and colours, and need no script. Their marks
 * are laid out in bench/report/charts, and plots/bars.css has their styles. */
#pragma once

#include "bench/report/charts/bar_chart.h"
#include "bench/report/charts/curve_chart.h"

/* Appends a table with a bar in each row, without the chart's captions. A contestant's bar opens to
 * show its rounds. The table has an axis only if the chart has a caption for one. */
void chart_html_append_bars(const BarChart *chart, GString *out);

/* Appends a figure with the plot, the key and the footnote, but without the title. */
void chart_html_append_curves(const CurveChart *chart, GString *out);
