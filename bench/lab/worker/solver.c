#define _GNU_SOURCE
#include "bench/lab/worker/solver.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>

#include "bench/core/libexec/folder.h"
#include "bench/core/libexec/linux.h"
#include "bench/lab/worker/binding.h"
#include "bench/lab/worker/pages.h"
#include "bench/lab/worker/variables.h"
#include "engine/error.h"
#include "variants/parallel.h"

typedef int Solve(const void *input, gridlab_answer *answer);

static const char *library_path;
static void *library;
static Solve *function;

gridlab_status solver_load(const Problem *problem, const char *path, gridlab_error *error) {
    library_path = path;
    library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        return error_set(error, SOLVER_FAULT, "cannot be loaded: %s", dlerror());
    }
    if (!binding_open(library, error)) {
        return SOLVER_FAULT;
    }
    variables_touch_pages(library);
    if (problem == NULL) {
        return GRIDLAB_OK;
    }
    const uint32_t *version = dlsym(library, "gridlab_solver_version");
    if (version != NULL && *version > GRIDLAB_SOLVER_VERSION) {
        return error_set(error, SOLVER_FAULT,
                         "was built with version %" PRIu32
                         " of gridlab_solver.h, and this gridlab has version %d",
                         *version, GRIDLAB_SOLVER_VERSION);
    }
    char name[128];
    snprintf(name, sizeof name, "gridlab_solve_%s", problem->name);
    *(void **)&function = dlsym(library, name);
    if (function == NULL) {
        return error_set(error, SOLVER_FAULT, "does not define %s as gridlab_solver.h declares it",
                         name);
    }
    return GRIDLAB_OK;
}

gridlab_status solver_find(const char *name, void **found, gridlab_error *error) {
    *found = dlsym(library, name);
    return *found != NULL ? GRIDLAB_OK : error_set(error, SOLVER_FAULT, "does not define %s", name);
}

bool solver_unload(void) {
    parallel_end_threads();
    if (linux_count_threads() > 1) {
        return false;
    }
    variables_note_pages(library);
    const PageRange code = variables_code_pages(library);
    dlclose(library);
    library = dlopen(library_path, RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
    if (library != NULL) {
        return false;
    }
    pages_take_back(code.start, code.bytes);
    if (getenv(FOLDER_VARIABLE) != NULL) {
        folder_empty(getenv(FOLDER_VARIABLE));
    }
    return true;
}

uint64_t solver_state(void) {
    return variables_checksum(library);
}

bool solver_may_hide_state(void) {
    const char *folder = getenv(FOLDER_VARIABLE);
    return binding_stores_in_libc() || variables_point_elsewhere(library) ||
           (folder != NULL && folder_bytes(folder) > 0);
}

/* The struct is made anew for each call, so a solver cannot leave anything in it. */
static gridlab_status solve(InputState *input, gridlab_error *error) {
    const Instance *instance = input->job.instance;
    SolverInput given;
    input->answer = (gridlab_answer){.count = instance->problem->solver_input(instance, &given)};
    const int status = function(&given, &input->answer);
    input->answer.count = min_u32(input->answer.count, COUNT_OF(input->answer.values));
    return status == 0 ? GRIDLAB_OK : error_set(error, SOLVER_FAULT, "returned %d, not 0", status);
}

const PhaseCode solver_code = {.phase = PHASE_TOTAL, .work = solve};
