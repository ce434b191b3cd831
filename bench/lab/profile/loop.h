/* The hottest loop of a sampled run, as instructions. */
#pragma once

#include "bench/lab/profile/samples.h"

typedef struct {
    char *function;
    bool repeats;   /* false if the function has no loop that was sampled, and stands here whole */
    guint left_out; /* instructions at its ends, where it is too long to show */
    /* These three run in step. */
    GArray *instructions; /* of Instruction */
    GArray *origins;      /* of Origin */
    GArray *samples;      /* of guint */
} Loop;

/* In the hottest function that has a symbol. `loop` stays NULL if none has. `all` is of Sampled. */
bool loop_find(const GPtrArray *all, Loop **loop, GError **error);
void loop_free(Loop *loop);
