/* A series as a chart within a page: a line for each contestant's time against the size. */
#pragma once

#include "bench/analyze/series.h"
#include "bench/chart/palette.h"

/* The series must have a curve. */
void growth_html_append(const Series *series, Palette *palette, GString *out);
