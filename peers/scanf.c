/* Reads a firestorm input as most solutions do: one scanf for each number. */
#include <inttypes.h>

#include "bench/lab/worker/phases.h"
#include "engine/error.h"
#include "engine/firestorm/firestorm.h"

static bool scan(FILE *file, uint32_t *value) {
    return fscanf(file, "%" SCNu32, value) == 1; // NOLINT(cert-err34-c): scanf is the point
}

static bool scan_bytes(FILE *file, uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    size_t done = 0;
    for (; done < count && scan(file, &value); done++) {
        bytes[done] = (uint8_t)value;
    }
    return done == count;
}

/* gridlab's reader has already accepted the file, so its numbers are in range. */
static gridlab_status parse(InputState *input, gridlab_error *error) {
    FILE *file = fopen(input->path, "r");
    uint32_t order = 0;
    uint32_t casts = 0;
    FirestormInstance *board = file != NULL && scan(file, &order) && scan(file, &casts)
                                   ? firestorm_new(order, casts)
                                   : NULL;
    const bool read = board != NULL && scan_bytes(file, board->ice, board->base.cells) &&
                      scan_bytes(file, board->levels, casts);
    if (file != NULL) {
        fclose(file);
    }
    input->parsed = (Instance *)board;
    return read ? GRIDLAB_OK : error_set(error, GRIDLAB_BAD_INPUT, "scanf cannot read this file");
}

const PhaseCode peer_scanf = {.phase = PHASE_READ,
                              .peer = "scanf",
                              .problem = "firestorm",
                              .reset = phase_drop_parsed,
                              .work = parse,
                              .conclude = phase_solve_parsed};
