/* A count per age, with one cell in each vector lane. It plays every year.
 *
 * Read lanes.h for the layout, then lanes_kernel.c for the year. outliers.c has the cells that do
 * not fit a lane, sweep.c the order of the work, and readout.c the answer. */
#include "variants/trees/readout.h"

static gridlab_status advance(void *state, Steps *years) {
    return forest_play(state, years->count) ? GRIDLAB_OK : GRIDLAB_NO_MEMORY;
}

const Variant trees_simd = {
    .problem = &trees_problem,
    .name = "simd",
    .summary = "a count per age, with one cell in each vector lane",
    .vectorized = true,
    .create = forest_create,
    .advance = advance,
    .answer = readout_answer,
    .snapshot = readout_snapshot,
    .destroy = forest_destroy,
    .raise_peak = readout_raise_peak,
};
