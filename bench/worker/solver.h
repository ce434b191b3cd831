/* A user's solver in the worker: one function in a shared library. Several libraries are the same
 * code at different addresses, and the worker calls one of them at a time. */
#pragma once

#include "bench/worker/phases.h"

extern const PhaseCode solver_code;

/* A failure here or in a call is the solver's own, and has the status SOLVER_FAULT. */
#define SOLVER_FAULT GRIDLAB_BAD_ARGUMENT

gridlab_status solver_load(const Problem *problem, const char *const *libraries, size_t count,
                           gridlab_error *error);

/* By its place among the libraries. The numbers wrap around. */
void solver_choose(uint64_t layout);
