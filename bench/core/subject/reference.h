/* The right answer to an input, from the problem's reference (variants/solvers.h). */
#pragma once

#include "bench/core/base/failure.h"
#include "variants/misreading.h"

typedef struct {
    bool complete;
    uint32_t steps;        /* that it played */
    gridlab_answer answer; /* after those; it has no numbers if there was no time for any */
} ReferenceAnswer;

/* Plays for about `seconds` at most, in a process of its own, and shows its progress. */
bool reference_try(const Instance *instance, Rules rules, double seconds, ReferenceAnswer *found,
                   GError **error);

/* Solves in this process and with no bound on the time, so the input must be known to be quick. Any
 * thread may call it. */
bool reference_solve_here(const Instance *instance, Rules rules, gridlab_answer *answer,
                          GError **error);
