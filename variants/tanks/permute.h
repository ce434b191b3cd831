/* The state of the `permute` variant of tanks. permute_kernel.c has the idea and the layout. */
#pragma once

#include "variants/isa.h"

enum {
    PERMUTE_MOST_TANKS = 128, /* four vectors of AVX-512 */
    PERMUTE_COLUMNS = 32,     /* a quarter of those, in whole vectors of any width */
    PERMUTE_MOST_SPREAD = 16383,
};

typedef struct {
    uint32_t count;
    uint16_t tolerance;
    uint16_t layers[4][PERMUTE_COLUMNS]; /* tank t is at [t % 4][t / 4] */
} ShortRow;

typedef struct {
    /* Plays until the row is level or `rounds` are played, and returns how many were. */
    uint32_t (*play)(ShortRow *row, uint32_t rounds);
} PermuteKernel;

ISA_DECLARE(PermuteKernel, permute_kernel);
