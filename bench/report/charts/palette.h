/* One colour for each contestant, the same in every chart. */
#pragma once

#include "bench/lab/analyze/results.h"
#include "bench/report/charts/canvas.h"

enum { GREY = 0xA0A0A0 }; /* for what is no variant, or has no verdict */

typedef struct {
    uint32_t rgb;
    Marker marker; /* for those who cannot tell the colours apart */
} Paint;

typedef GHashTable Palette;

Palette *palette_new(const Results *results);
Paint palette_paint(Palette *palette, const char *problem, const char *name);
