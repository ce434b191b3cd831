/* The phases that a variant can be timed in. */
#include "bench/lab/worker/phases.h"
#include "bench/core/base/input_file.h"

static gridlab_status solve(InputState *input, gridlab_error *error) {
    return run_solve(&input->run, &input->job, &input->answer, error);
}

static gridlab_status start(InputState *input, gridlab_error *error) {
    run_finish(&input->run);
    const gridlab_status status = run_start(&input->run, &input->job, error);
    input->run.watcher = input->watcher;
    return status;
}

static gridlab_status advance(InputState *input, gridlab_error *error) {
    return run_advance(&input->run, UINT64_MAX, error);
}

static gridlab_status answer(InputState *input, gridlab_error *error) {
    return run_answer(&input->run, &input->answer, error);
}

static gridlab_status parse(InputState *input, gridlab_error *error) {
    return input_file_read(input->job.instance->problem, input->path, &input->parsed, error);
}

gridlab_status phase_play_all(InputState *input, gridlab_error *error) {
    const gridlab_status status = start(input, error);
    return status == GRIDLAB_OK ? advance(input, error) : status;
}

gridlab_status phase_drop_parsed(InputState *input, gridlab_error *error) {
    (void)error;
    gridlab_instance_free(input->parsed);
    input->parsed = NULL;
    return GRIDLAB_OK;
}

gridlab_status phase_solve_parsed(InputState *input, gridlab_error *error) {
    Job job = input->job;
    job.instance = input->parsed;
    return job_solve(&job, &input->answer, error);
}

const PhaseCode phase_codes[] = {
    {.phase = PHASE_TOTAL, .work = solve},
    {.phase = PHASE_STEPS, .reset = start, .work = advance, .conclude = answer},
    {.phase = PHASE_ANSWER, .prepare = phase_play_all, .work = answer},
    {.phase = PHASE_READ,
     .reset = phase_drop_parsed,
     .work = parse,
     .conclude = phase_solve_parsed},
    {.phase = PHASE_STAGE, .reset = start, .work = advance, .conclude = answer},
};
