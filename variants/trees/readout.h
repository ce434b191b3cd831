/* Reading a Forest. The functions that take a `state` are a Variant's. */
#pragma once

#include "variants/trees/forest.h"

bool readout_answer(const void *state, gridlab_answer *result);
void readout_snapshot(const void *state, Snapshot *out);
void readout_raise_peak(const void *state, uint32_t gauge, uint64_t *peak);

/* Appends one cell to a snapshot, with `extra_food` added to what it has. */
void readout_cell(const Forest *forest, size_t lane, uint32_t extra_food, Snapshot *out);
