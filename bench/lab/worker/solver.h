/* A user's solver in the worker: one function in a shared library. Several libraries are the same
 * code at different addresses, and one of them is loaded at a time. */
#pragma once

#include "bench/lab/worker/phases.h"

extern const PhaseCode solver_code;

/* A failure here or in a call is the solver's own, and has the status SOLVER_FAULT. */
#define SOLVER_FAULT GRIDLAB_BAD_ARGUMENT

/* Without a problem, the library is a harness and its variant. */
gridlab_status solver_load(const Problem *problem, const char *path, gridlab_error *error);

/* In the library that is loaded. */
gridlab_status solver_find(const char *name, void **found, gridlab_error *error);

/* Wipes its memory: its variables go, and so do its files. Returns false, and leaves it as it is,
 * if its library cannot be unloaded or its threads still run. */
bool solver_unload(void);
