/* A simulation as an HTML page, which plots/player.js plays. */
#pragma once

#include "bench/tools/show/record.h"

#define PLAYER_TITLE "gridlab show"

/* `source` is the input's file, or NULL. `*sampling` is as record_scene returns it. NULL after a
 * failure. */
GString *player_make(const Scene *scene, const char *source, char **sampling, GError **error);
