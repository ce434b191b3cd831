/* What the kernel timer times: one phase of a variant, or a peer (peers/) in its place. */
#pragma once

#include "bench/core/base/terms.h"
#include "variants/run.h"

/* One input, and whatever a phase keeps for it. benchmark_unload frees all of it, so a phase need
 * not. */
typedef struct {
    const char *path;
    Job job;
    Run run;
    const Watcher *watcher; /* or NULL */
    Instance *parsed;
    uint8_t *bytes;
    gridlab_answer answer;

    /* These are used only behind a harness. */
    uint32_t number; /* from 1; 0 for the warm-up input, whose output is not judged */
    uint32_t saved_outputs;
    uint64_t output_sum; /* a checksum of the last saved output */
} InputState;

typedef gridlab_status PhaseStep(InputState *input, gridlab_error *error);

typedef struct {
    PhaseKind phase;
    bool is_floor;       /* it solves nothing, so it has no answer */
    const char *peer;    /* its name; NULL for a phase of the variants */
    const char *problem; /* of a peer */
    PhaseStep *prepare;  /* once for each input; this and the next three may be NULL */
    PhaseStep *reset;    /* before each `work` */
    PhaseStep *finish;   /* after each `work`; it needs a `reset` */
    PhaseStep *conclude; /* at the end, unless `work` leaves the answer */
    PhaseStep *work;     /* the only one that is timed */
    /* If this is not NULL, it can take the place of several calls of `reset`. One call of `work`
     * then solves all of those inputs, and `finish` is called for each in the same order. */
    gridlab_status (*reset_batch)(InputState *const *inputs, size_t count, gridlab_error *error);
} PhaseCode;

extern const PhaseCode phase_codes[];       /* by PhaseKind */
extern const PhaseCode *const peer_codes[]; /* ends with NULL */

/* Steps that peers can use too. */
PhaseStep phase_play_all;     /* leaves the finished simulation in `run` */
PhaseStep phase_drop_parsed;  /* frees `parsed` */
PhaseStep phase_solve_parsed; /* gives the answer for `parsed` */
