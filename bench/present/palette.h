/* One colour for each contestant, the same in every chart. */
#pragma once

#include "bench/analyze/results.h"

typedef struct {
    uint32_t rgb;
    uint32_t marker; /* a gnuplot point type, for those who cannot tell the colours apart */
} Paint;

typedef GHashTable Palette;

Palette *palette_new(const Results *results);
Paint palette_paint(Palette *palette, const char *problem, const char *name);
