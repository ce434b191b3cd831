/* The state of the `simd` variant of tanks. stencil_kernel.c has the idea and the layout. */
#pragma once

#include "variants/isa.h"
#include "variants/parallel.h"
#include "variants/tanks/roll.h"

/* The lanes of the widest vector. Shares of work are padded to it. */
enum { STENCIL_GROUP = 16 };

typedef struct {
    int32_t least, most;
} Extremes;

/* Both arrays of fish may be read for a column and a group before and after their tanks. */
typedef struct {
    uint32_t count;
    Pile pile;
    Extremes extremes;       /* at the start of the round */
    const uint32_t *sources; /* for each place in a small pile, the tank that goes there */
    int32_t *fish, *spare;
    Extremes *found; /* what each part saw at the end of the round */
} Stencil;

/* A part's share of `count` items. It starts at a group, so no two parts write one vector. */
static inline Range stencil_share(Part part, uint32_t count) {
    const Range groups = part_range(part, (count + STENCIL_GROUP - 1) / STENCIL_GROUP);
    return (Range){groups.begin * STENCIL_GROUP, min_u32(groups.end * STENCIL_GROUP, count)};
}

/* Each takes the row in `fish`, plus the new fish, to a pile in `spare`. */
typedef struct {
    ParallelWork *by_table;   /* needs `sources` */
    ParallelWork *by_squares; /* needs a pile at least a group wide for each part */
} RollKernel;

typedef struct {
    ParallelWork *level_pile; /* the pile in `spare` to a row in `fish` */
    ParallelWork *level_fold; /* that row to the next round's row in `spare` */
} StencilKernel;

ISA_DECLARE(RollKernel, roll_kernel);
ISA_DECLARE(StencilKernel, stencil_kernel);
