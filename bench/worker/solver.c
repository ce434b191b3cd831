#include "bench/worker/solver.h"

#include <dlfcn.h>
#include <inttypes.h>

#include "bench/worker/protocol.h"
#include "engine/error.h"

typedef int Solve(const void *input, gridlab_answer *answer);

static Solve *functions[MAX_LAYOUTS];
static size_t loaded;
static Solve *chosen;

gridlab_status solver_load(const Problem *problem, const char *const *libraries, size_t count,
                           gridlab_error *error) {
    char name[128];
    snprintf(name, sizeof name, "gridlab_solve_%s", problem->name);
    for (loaded = 0; loaded < count; loaded++) {
        void *library = dlopen(libraries[loaded], RTLD_NOW | RTLD_LOCAL);
        if (library == NULL) {
            return error_set(error, SOLVER_FAULT, "cannot be loaded: %s", dlerror());
        }
        const uint32_t *version = dlsym(library, "gridlab_solver_version");
        if (version != NULL && *version != GRIDLAB_SOLVER_VERSION) {
            return error_set(error, SOLVER_FAULT,
                             "was built with version %" PRIu32
                             " of gridlab_solver.h, and this gridlab has version %d",
                             *version, GRIDLAB_SOLVER_VERSION);
        }
        *(void **)&functions[loaded] = dlsym(library, name);
        if (functions[loaded] == NULL) {
            return error_set(error, SOLVER_FAULT,
                             "does not define %s as gridlab_solver.h declares it", name);
        }
    }
    chosen = functions[0];
    return GRIDLAB_OK;
}

void solver_choose(uint64_t layout) {
    chosen = loaded > 0 ? functions[layout % loaded] : NULL;
}

/* The struct is made anew for each call, so a solver cannot leave anything in it. */
static gridlab_status solve(InputState *input, gridlab_error *error) {
    const Instance *instance = input->job.instance;
    SolverInput given;
    input->answer = (gridlab_answer){.count = instance->problem->solver_input(instance, &given)};
    const int status = chosen(&given, &input->answer);
    input->answer.count = min_u32(input->answer.count, COUNT_OF(input->answer.values));
    return status == 0 ? GRIDLAB_OK : error_set(error, SOLVER_FAULT, "returned %d, not 0", status);
}

const PhaseCode solver_code = {.phase = PHASE_TOTAL, .work = solve};
