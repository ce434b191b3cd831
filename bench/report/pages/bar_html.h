/* A bar chart as an HTML table, which follows the page's width and colours. */
#pragma once

#include "bench/report/charts/bar_chart.h"

/* The table, without the captions. It has an axis only if the chart has a caption for one. */
void bar_html_append(const BarChart *chart, GString *out);
