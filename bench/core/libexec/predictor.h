/* Making the processor's branch predictor forget.
 *
 * It can learn by heart which way tens of thousands of branches go, so a solve that is replayed may
 * take a third of its real time. Each branch that it gets wrong takes a place in its tables, so
 * enough random ones push out what it knew. It guards what has once served it, so it must forget
 * between any two solves of an input, the untimed ones included. */
#pragma once

#include <stdint.h>

/* Runs about this many branches that go either way at random. Each takes a few nanoseconds. */
void predictor_flush(uint64_t branches);

/* What a whole flush takes on this processor. */
typedef struct {
    uint64_t branches;
    double nanoseconds;
} PredictorFlush;

/* The first call measures the flush, which takes some hundredths of a second. */
PredictorFlush predictor_flush_here(void);
