/* A series as a picture: a line for each contestant's time against the size. */
#pragma once

#include "bench/analyze/series.h"
#include "bench/chart/palette.h"
#include "bench/chart/panel.h"

/* As panel_draw. `setting` says what is timed. */
GString *growth_picture(const Series *series, const char *setting, Palette *palette,
                        PictureSize size, const char *format, GError **error);
