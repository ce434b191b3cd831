/* What it takes on this machine to make the branch predictor forget (core/libexec/predictor.h). */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t branches;
    double nanoseconds;
} PredictorFlush;

/* The first call measures it. */
PredictorFlush predictor_flush_here(void);
