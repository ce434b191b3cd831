/* A simulation as an animation or one picture. */
#pragma once

#include "bench/tools/show/record.h"

/* `format` is "gif", "svg" or "png". `*sampling` is as record_scene returns it. NULL after a
 * failure. */
GString *image_make(const Scene *scene, const char *format, char **sampling, GError **error);
