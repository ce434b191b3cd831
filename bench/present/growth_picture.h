/* A series as a picture: a line for each contestant's time against the size. */
#pragma once

#include "bench/analyze/series.h"
#include "bench/present/canvas.h"
#include "bench/present/palette.h"

/* As canvas_draw. */
GString *growth_picture(const Series *series, Palette *palette, PictureSize size,
                        const char *format, GError **error);
