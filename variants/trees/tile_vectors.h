/* One plane of one tile, as vectors. For *_kernel.c files. */
#pragma once

#include "variants/trees/lanes.h"
#include "variants/vector/vector.h"

enum { VECTORS = TILE_LANES / U16_LANES };

/* Bit i is set if lane i is not 0. */
ALWAYS_INLINE uint64_t nonzero_lanes(const U16s *plane) {
    uint64_t zeros = 0;
    for (size_t v = 0; v < VECTORS; v += 2) {
        zeros |= u16_zero_bits(plane[v], plane[v + 1]) << v * U16_LANES;
    }
    return ~zeros;
}
