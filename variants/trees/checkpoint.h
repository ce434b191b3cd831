/* A compact copy of a Forest in one year, to tell later whether that year has come again. */
#pragma once

#include "variants/trees/forest.h"

/* A list that grows. */
typedef struct {
    uint16_t *items;
    size_t count, capacity;
} Words;

/* All zero before the first save. checkpoint_kernel.c says what the lists hold. */
typedef struct {
    Words food, trees;
} Checkpoint;

typedef struct {
    /* Of the trees alone. Forests whose trees differ almost always have different hashes. */
    uint32_t (*hash)(const Forest *forest);
    /* Replaces the copy, and forgets where seedlings have fallen. False when memory runs out. */
    bool (*save)(Checkpoint *checkpoint, Forest *forest);
    /* Whether every cell has exactly the trees that it had, and exactly the food too unless no
     * seedling has fallen on it since. */
    bool (*matches)(const Checkpoint *checkpoint, const Forest *forest);
} CheckpointKernel;

ISA_DECLARE(CheckpointKernel, checkpoint_kernel);
