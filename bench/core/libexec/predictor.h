/* Flushing the processor's branch predictor.
 *
 * The predictor can learn by heart which way tens of thousands of branches go, so a solve that is
 * replayed may take a third of its real time. Each branch that the predictor gets wrong takes a
 * place in its tables, so enough random branches push out what it knew. An entry that has once
 * predicted rightly is harder to push out. So a flush must come between any two solves of an input,
 * the untimed ones included. */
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
