/* slice_time, at the end of this file, hands Google Benchmark one benchmark with a fixed number of
 * iterations (shim.cpp). Google Benchmark calls warm_up, runs the iterations, and calls finish.
 * Then `report` works out the figures of one solve. The time comes from one of two clocks.
 *
 * An iteration is a batch: the solves that are timed together. That is a whole pass, unless each
 * solve needs a state to be made for it first. A harness may have the states of many solves at
 * once.
 *
 * If nothing untimed has to happen between the batches, Google Benchmark reads its own clock before
 * the first and after the last. `report` subtracts the time for which the worker waited for a CPU.
 *
 * Otherwise each iteration is a call of `reset`, which is not timed, and then one of
 * solve_by_work_clock, which reads the work clock (work_clock.h) around the batch. Google Benchmark
 * takes those readings as manual times. `reset` is where a user's library is loaded anew and the
 * branch predictor is flushed, so that each timed solve meets its input as new. */
#include "bench/lab/worker/slice.h"

#include <math.h>

#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/predictor.h"
#include "bench/lab/worker/pages.h"
#include "bench/lab/worker/work_clock.h"

/* What the worker has spent up to some moment, or between two moments. `waited` is the time without
 * a CPU, and `other_threads` the CPU time of all threads but the first. Times are in seconds. */
typedef struct {
    double seconds, waited, other_threads, page_faults;
} Spent;

typedef struct {
    Benchmark *benchmark;
    Slice slice;
    bool (*work)(void *context);
    uint64_t pass_solves, pass_batches;
    uint64_t batch_solves; /* the last batch of a pass may have fewer */
    uint64_t solved;       /* in this pass */
    /* Whether the times come from the work clock. They do wherever anything untimed comes between
     * the solves, because pausing Google Benchmark's own clock takes up to a microsecond. */
    bool is_manual;
    double iteration_seconds;
    Spent used; /* by the timed passes and their resets */
    Spent at_start;
} Timing;

static Spent spent_so_far(void) {
    Spent now;
    now.page_faults = (double)pages_faults();
    now.other_threads = other_threads_seconds();
    now.waited = work_clock_waited();
    now.seconds = clock_seconds();
    return now;
}

static void start_accounting(Timing *timing) {
    timing->at_start = spent_so_far();
}

static void stop_accounting(Timing *timing) {
    const Spent now = spent_so_far();
    timing->used.page_faults += now.page_faults - timing->at_start.page_faults;
    timing->used.other_threads += now.other_threads - timing->at_start.other_threads;
    timing->used.waited += now.waited - timing->at_start.waited;
    timing->used.seconds += now.seconds - timing->at_start.seconds;
}

static bool is_solver(const Timing *timing) {
    return timing->benchmark->spec.library_count > 0;
}

/* Takes away what earlier passes have left behind. Loading a user's library anew resets its
 * variables, and the flush clears the processor's branch predictor. None of this goes into the
 * slice's account. */
static void start_pass(Timing *timing) {
    Benchmark *benchmark = timing->benchmark;
    const Slice *slice = &timing->slice;
    const size_t layout = is_solver(timing) ? slice->layout % benchmark->spec.library_count : 0;
    const bool reloads =
        is_solver(timing) && (slice->stays_loaded == 0 || layout != benchmark->layout);
    if (!reloads && slice->flush_branches == 0 && benchmark->is_warm) {
        return;
    }
    stop_accounting(timing);
    if (reloads) {
        benchmark_reload(benchmark, layout);
    }
    predictor_flush(slice->flush_branches);
    benchmark_warm_up(benchmark);
    start_accounting(timing);
}

static uint64_t solves_in_batch(const Timing *timing) {
    return min_size(timing->batch_solves, timing->pass_solves - timing->solved);
}

/* Returns the index of the input that has this place in the present batch. */
static size_t input_at(const Timing *timing, uint64_t place) {
    const uint64_t only = timing->slice.only_input;
    return (only > 0 ? only - 1 : timing->solved + place) % timing->benchmark->count;
}

/* Does the untimed work before a batch. */
static bool reset(void *context) {
    Timing *timing = context;
    Benchmark *benchmark = timing->benchmark;
    if (timing->solved == 0) {
        start_pass(timing);
    }
    benchmark->next = input_at(timing, 0);
    if (benchmark->spec.code->reset_batch == NULL || benchmark->status != GRIDLAB_OK) {
        return benchmark_reset(benchmark);
    }
    InputState *inputs[MAX_BATCH];
    for (uint64_t i = 0; i < solves_in_batch(timing); i++) {
        inputs[i] = &benchmark->inputs[input_at(timing, i)];
    }
    benchmark->status =
        benchmark->spec.code->reset_batch(inputs, solves_in_batch(timing), &benchmark->error);
    return benchmark->status == GRIDLAB_OK;
}

/* Makes the solves of one batch. This is the work that is timed. */
static bool solve_batch(void *context) {
    const Timing *timing = context;
    Benchmark *benchmark = timing->benchmark;
    const PhaseCode *code = benchmark->spec.code;
    if (code->reset_batch != NULL) {
        return code->work(NULL, &benchmark->error) == GRIDLAB_OK;
    }
    bool done = true;
    for (uint64_t i = 0; i < timing->batch_solves; i++) {
        done = timing->work(benchmark);
    }
    return done;
}

static bool finish_batch(Timing *timing) {
    Benchmark *benchmark = timing->benchmark;
    const uint64_t count = solves_in_batch(timing);
    for (uint64_t i = 0; i < count; i++) {
        benchmark_perform(benchmark, benchmark->spec.code->finish, input_at(timing, i));
    }
    timing->solved = (timing->solved + count) % timing->pass_solves;
    return benchmark->status == GRIDLAB_OK;
}

/* Times one batch by the work clock. If only one stage of the simulation is timed, benchmark.c
 * starts and stops that clock around each call of the stage instead. */
static bool solve_by_work_clock(void *context) {
    Timing *timing = context;
    if (timing->benchmark->spec.phase.kind == PHASE_STAGE) {
        solve_batch(timing);
        timing->iteration_seconds = timing->benchmark->stage_seconds;
    } else {
        work_clock_start();
        solve_batch(timing);
        timing->iteration_seconds = work_clock_stop();
    }
    return finish_batch(timing);
}

static double iteration_seconds(void *context) {
    return ((const Timing *)context)->iteration_seconds;
}

/* The warm-up comes last before the clock starts, after Google Benchmark's own set-up. */
static bool warm_up(void *context) {
    Timing *timing = context;
    for (uint64_t i = 0; i < timing->slice.warm_ups * timing->pass_batches && reset(timing); i++) {
        solve_by_work_clock(timing);
    }
    timing->used = (Spent){0};
    start_accounting(timing);
    return timing->benchmark->status == GRIDLAB_OK;
}

static bool finish(void *context, const char **text) {
    Timing *timing = context;
    stop_accounting(timing);
    *text = "";
    return timing->benchmark->status == GRIDLAB_OK;
}

/* Puts the figures of one solve into the reply. `times` are Google Benchmark's, for one
 * iteration. */
static void report(const Timing *timing, ShimTimes times, Message *reply) {
    const Spent *used = &timing->used;
    const double solves = (double)(timing->slice.passes * timing->pass_solves);
    const double batch_solves = (double)timing->pass_solves / (double)timing->pass_batches;
    const double cpu_ns = times.cpu_ns / batch_solves;
    double wall_ns = times.wall_ns / batch_solves;
    if (!timing->is_manual) {
        /* The waits for a CPU are subtracted. They were counted over a slightly longer span than
         * Google Benchmark timed, and one may have fallen outside it. So the subtraction stops at
         * the CPU time. */
        wall_ns = fmax(wall_ns - used->waited * 1e9 / solves, fmin(wall_ns, cpu_ns));
    }
    const bool has_threads = threads_took_part(used->other_threads, wall_ns * solves / 1e9);
    double *figures = reply->sample.figures;
    figures[FIGURE_WALL_NS] = wall_ns;
    /* Google Benchmark's CPU time includes the reading of the clocks, so for a single thread it is
     * capped at the wall time. For a stage it covers the other stages too, and is of no use. */
    if (timing->benchmark->spec.phase.kind != PHASE_STAGE) {
        figures[FIGURE_CPU_NS] = has_threads ? cpu_ns : fmin(cpu_ns, wall_ns);
    }
    figures[FIGURE_PAGE_FAULTS] = used->page_faults / solves;
    reply->cost_ns = fmax(wall_ns, (used->seconds - used->waited) * 1e9 / solves);
}

static Timing timing_new(Benchmark *benchmark, Slice slice, bool (*work)(void *context)) {
    const PhaseCode *code = benchmark->spec.code;
    Timing timing = {.benchmark = benchmark,
                     .slice = slice,
                     .work = work,
                     .pass_solves =
                         slice.only_input > 0 ? 1 : benchmark->count * (1 + slice.replays)};
    timing.batch_solves = code->reset != NULL ? 1 : timing.pass_solves;
    if (code->reset_batch != NULL && slice.batch > 0) {
        timing.batch_solves = slice.batch;
    }
    timing.pass_batches = round_up(timing.pass_solves, timing.batch_solves) / timing.batch_solves;
    timing.is_manual = code->reset != NULL || is_solver(&timing) || slice.flush_branches > 0 ||
                       slice.only_input > 0;
    return timing;
}

void slice_time(Benchmark *benchmark, Slice slice, bool (*work)(void *context), Message *reply) {
    Timing timing = timing_new(benchmark, slice, work);
    if (slice.passes == 0) {
        reply->stuck = is_solver(&timing) && !benchmark_reload(benchmark, 0);
        return;
    }
    const ShimBenchmark shim = {.name = "slice",
                                .iterations = (int64_t)(slice.passes * timing.pass_batches),
                                .context = &timing,
                                .start = warm_up,
                                .reset = timing.is_manual ? reset : NULL,
                                .work = timing.is_manual ? solve_by_work_clock : solve_batch,
                                .part_seconds = timing.is_manual ? iteration_seconds : NULL,
                                .finish = finish};
    report(&timing, shim_time(&shim), reply);
}

static bool do_nothing(void *context) {
    (void)context;
    return true;
}

static bool time_nothing(void *context) {
    work_clock_start();
    ((Timing *)context)->iteration_seconds = work_clock_stop();
    return true;
}

void slice_rehearse(void) {
    Timing timing = {.benchmark = &(Benchmark){.status = GRIDLAB_OK}};
    shim_time(&(ShimBenchmark){.name = "slice",
                               .iterations = 1,
                               .context = &timing,
                               .start = do_nothing,
                               .reset = do_nothing,
                               .work = time_nothing,
                               .part_seconds = iteration_seconds,
                               .finish = finish});
}
