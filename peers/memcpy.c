/* The floor for any rotation that moves the ice: one memcpy of the byte board for each cast. */
#include <stdlib.h>
#include <string.h>

#include "bench/lab/worker/phases.h"
#include "engine/error.h"
#include "engine/firestorm/firestorm.h"

/* The target is written once here, so that its page faults are not timed. */
static gridlab_status prepare(InputState *input, gridlab_error *error) {
    input->bytes = malloc(input->job.instance->cells);
    if (input->bytes == NULL) {
        return error_no_memory(error);
    }
    memset(input->bytes, 1, input->job.instance->cells);
    return GRIDLAB_OK;
}

static gridlab_status copy(InputState *input, gridlab_error *error) {
    (void)error;
    const FirestormInstance *instance = as_firestorm(input->job.instance);
    for (uint32_t cast = 0; cast < instance->base.steps; cast++) {
        memcpy(input->bytes, instance->ice, instance->base.cells);
        __asm__ volatile("" ::: "memory"); /* or the compiler could keep only the last copy */
    }
    return GRIDLAB_OK;
}

const PhaseCode peer_memcpy = {.phase = PHASE_STEPS,
                               .peer = "memcpy",
                               .problem = "firestorm",
                               .is_floor = true,
                               .prepare = prepare,
                               .work = copy};
