/* A series as a chart within a page: a curve for each contestant's time, with its intervals. */
#pragma once

#include "bench/lab/analyze/series.h"
#include "bench/report/charts/palette.h"

/* The series must have a curve. */
void curve_html_append(const Series *series, Palette *palette, GString *out);
