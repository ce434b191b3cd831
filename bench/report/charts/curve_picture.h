/* A series as a picture: a curve for each contestant's time, with its intervals. */
#pragma once

#include "bench/lab/analyze/series.h"
#include "bench/report/charts/palette.h"
#include "bench/report/charts/panel.h"

/* As panel_draw. `setting` says what is timed. */
GString *curve_picture(const Series *series, const char *title, const char *setting,
                       Palette *palette, PictureSize size, const char *format, GError **error);
