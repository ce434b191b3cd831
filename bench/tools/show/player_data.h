/* A simulation's frames, in the form that the player reads. */
#pragma once

#include "bench/tools/show/record.h"

/* A frame in words. */
typedef struct {
    char heading[256], caption[512];
} Story;

typedef struct {
    char *json; /* a new string, which is safe within a script element */
    Layout layout;
    bool numbered;
    Story first, last;
} PlayerData;

/* `*sampling` is as record_scene returns it. */
bool player_data_record(const Scene *scene, PlayerData *data, char **sampling, GError **error);
