#include "bench/core/base/terms.h"

#include <string.h>

#include "engine/error.h"
#include "engine/problem.h"

const char *const status_names[] = {"ok", "wrong", "timeout", "crash", "declined", NULL};
const char *const timer_names[] = {"kernel", "process", NULL};
const char *const role_names[] = {"variant", "control", "against",   "peer", "program",
                                  "solver",  "floor",   "benchmark", NULL};
const char *const phase_names[] = {"total", "steps", "answer", "read", NULL};

int32_t term_find(const char *const *names, const char *name) {
    for (int32_t i = 0; names != NULL && names[i] != NULL; i++) {
        if (strcmp(names[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

Phase phase_named(const char *name) {
    const int32_t found = term_find(phase_names, name);
    return found >= 0 ? (Phase){(PhaseKind)found, phase_names[found]} : (Phase){PHASE_STAGE, name};
}

bool phase_check(const Problem *problem, const char *name, gridlab_error *error) {
    error_unknown(error, "phase", name);
    for (const char *const *known = phase_names; *known != NULL; known++) {
        error_add_choice(error, *known);
    }
    return term_find(phase_names, name) >= 0 || problem_has_stage(problem, name, error);
}
