/* OpenCV's connectedComponentsWithStats, 4-connected and on one thread, as the blob search. */
#include <stdlib.h>

#include "bench/lab/worker/phases.h"
#include "engine/error.h"
#include "engine/firestorm/firestorm.h"
#include "peers/opencv_blob.h"

/* Plays the casts, and keeps the plain board that they leave. */
static gridlab_status prepare(InputState *input, gridlab_error *error) {
    Snapshot board = {0};
    gridlab_status status = phase_play_all(input, error);
    if (status == GRIDLAB_OK && (status = run_snapshot(&input->run, &board, error)) == GRIDLAB_OK) {
        input->bytes = malloc(board.count);
        for (size_t cell = 0; input->bytes != NULL && cell < board.count; cell++) {
            input->bytes[cell] = (uint8_t)board.words[cell];
        }
        status = input->bytes != NULL ? GRIDLAB_OK : error_no_memory(error);
    }
    snapshot_free(&board);
    run_finish(&input->run);
    return status;
}

static gridlab_status search(InputState *input, gridlab_error *error) {
    input->answer.count = 2;
    return opencv_blob(input->bytes, (int32_t)firestorm_side(input->job.instance),
                       input->answer.values)
               ? GRIDLAB_OK
               : error_no_memory(error);
}

const PhaseCode peer_opencv = {.phase = PHASE_ANSWER,
                               .peer = "opencv",
                               .problem = "firestorm",
                               .prepare = prepare,
                               .work = search};
