/* A field in vector lanes, and the year that it has reached: what `simd` plays. */
#pragma once

#include "variants/trees/lanes.h"

typedef struct {
    Lanes lanes;
    Job job;
    uint32_t year;
} Forest;

/* A Variant's `create` and `destroy`, for a state that is a Forest. */
void *forest_create(const Job *job);
void forest_destroy(void *state);

/* Returns false when memory runs out. */
bool forest_play(Forest *forest, uint32_t years);
