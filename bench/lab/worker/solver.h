/* A user's solver in the worker: one function in a shared library. A solver may come as several
 * libraries, which are layouts of the same code (core/compile/layouts.h). One of them is loaded at
 * a time. */
#pragma once

#include "bench/lab/worker/phases.h"

extern const PhaseCode solver_code;

/* A failure to load or to call a solver is the fault of the user code, and has this status. */
#define SOLVER_FAULT GRIDLAB_BAD_ARGUMENT

/* If `problem` is NULL, the library is a harness and its variant. */
gridlab_status solver_load(const Problem *problem, const char *path, gridlab_error *error);

/* Looks up a function in the library that is loaded. */
gridlab_status solver_find(const char *name, void **found, gridlab_error *error);

/* Unloads the library and empties its folder, so that neither a variable nor a file can carry an
 * answer into the next pass. Returns false, and leaves both as they are, if the library cannot be
 * unloaded or its threads still run. */
bool solver_unload(void);

/* A checksum of the loaded library's variables. Solves that leave it as it was have remembered
 * nothing, unless solver_may_hide_state says that the library has other places for that: memory
 * that its variables point to, the C library's own storage, or files. */
uint64_t solver_state(void);
bool solver_may_hide_state(void);
