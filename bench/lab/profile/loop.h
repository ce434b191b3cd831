/* The hottest loop of a sampled run, as instructions. */
#pragma once

#include "bench/lab/profile/samples.h"

typedef struct {
    char *function;
    bool repeats;   /* false if no sample fell in a loop, so that the whole function is given */
    guint left_out; /* the instructions that were cut off because the loop is too long to show */
    /* These three arrays have one item for each instruction. */
    GArray *instructions; /* of Instruction */
    GArray *origins;      /* of Origin */
    GArray *samples;      /* of guint */
} Loop;

/* Finds the hottest loop of the hottest function that has a symbol. `*loop` stays NULL if no
 * sampled function has one. `all` is an array of Sampled. */
bool loop_find(const GPtrArray *all, Loop **loop, GError **error);
void loop_free(Loop *loop);
