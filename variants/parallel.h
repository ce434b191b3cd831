/* Sharing work among threads. Without OpenMP there is always one part. */
#pragma once

#include "engine/common.h"

enum { PARALLEL_MAX_PARTS = 64 };

typedef struct {
    uint32_t index, count;
} Part;

typedef struct {
    uint32_t begin, end;
} Range;

typedef void ParallelWork(void *context, Part part);

/* How many parts to cut a job into: at most `threads` (0 for every core) and `worthwhile`. */
uint32_t parallel_parts(uint32_t threads, uint64_t worthwhile);

void parallel_fork(uint32_t parts, ParallelWork *work, void *context);

/* Ends the threads, which would otherwise spin for a while in wait of more work. */
void parallel_end_threads(void);

/* Returns when every part is done. One part never enters OpenMP, so small inputs lose nothing. */
static inline void parallel_run(uint32_t parts, ParallelWork *work, void *context) {
    if (parts == 1) {
        work(context, (Part){0, 1});
    } else {
        parallel_fork(parts, work, context);
    }
}

/* This part's share of `items`. */
static inline Range part_range(Part part, uint32_t items) {
    if (part.count == 1) {
        return (Range){0, items};
    }
    return (Range){(uint32_t)((uint64_t)items * part.index / part.count),
                   (uint32_t)((uint64_t)items * (part.index + 1) / part.count)};
}
