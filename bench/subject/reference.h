/* The right answer to an input, from the problem's reference (variants/solvers.h). */
#pragma once

#include "bench/support/failure.h"
#include "engine/problem.h"

typedef struct {
    bool complete;
    uint32_t steps;        /* that it played */
    gridlab_answer answer; /* after those; it has no numbers if there was no time for any */
} ReferenceAnswer;

/* Plays for about `seconds` at most, in a process of its own, and shows its progress. */
bool reference_try(const Instance *instance, double seconds, ReferenceAnswer *found,
                   GError **error);

/* The same, where not reaching the end is a failure. */
bool reference_solve(const Instance *instance, double seconds, gridlab_answer *answer,
                     GError **error);
