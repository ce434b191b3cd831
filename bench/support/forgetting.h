/* What it takes on this machine to make the branch predictor forget (helpers/predictor.h). */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t branches;
    double nanoseconds;
} Forgetting;

/* The first call measures it. */
Forgetting forgetting_here(void);
