/* Reading the `simd` variant's state. These are its Variant functions; `state` is a Forest. */
#pragma once

#include "variants/trees/lanes.h"

typedef struct {
    Lanes lanes;
    Job job;
    uint32_t year;
} Forest;

bool readout_answer(const void *state, gridlab_answer *result);
void readout_snapshot(const void *state, Snapshot *out);
void readout_raise_peak(const void *state, uint32_t gauge, uint64_t *peak);
