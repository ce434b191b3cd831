/* slice_time, at the end of this file, hands Google Benchmark one benchmark with a fixed number of
 * iterations (shim.cpp). Google Benchmark calls warm_up, runs the iterations, and calls finish.
 * Then `report` works out the figures of one solve. The time comes from one of two clocks.
 *
 * If nothing untimed has to happen between the solves, an iteration is a call of `iterate`, and
 * Google Benchmark reads its own clock before the first and after the last. `report` subtracts the
 * time for which the worker waited for a CPU.
 *
 * Otherwise each iteration is a call of `reset`, which is not timed, and then one of
 * iterate_by_work_clock, which reads the work clock (work_clock.h) around the solves. Google
 * Benchmark takes those readings as manual times. `reset` is where a user's library is loaded anew
 * and the branch predictor is flushed, so that each timed solve meets its input as new. */
#include "bench/lab/worker/slice.h"

#include <math.h>

#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/predictor.h"
#include "bench/lab/worker/pages.h"
#include "bench/lab/worker/solver.h"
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
    uint64_t pass_solves;
    /* Google Benchmark's iteration is a whole pass, unless each solve needs a reset. */
    uint64_t iteration_solves;
    uint64_t solved;
    /* Whether the times come from the work clock. They do wherever anything untimed comes between
     * the solves, because pausing Google Benchmark's own clock takes up to a microsecond. */
    bool is_manual;
    double iteration_seconds;
    Spent used; /* by the timed passes and their resets */
    Spent at_start;
    bool remembers;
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
 * variables, and the flush clears the processor's branch predictor. */
static void renew(Timing *timing) {
    Benchmark *benchmark = timing->benchmark;
    const BenchmarkSpec *spec = &benchmark->spec;
    if (is_solver(timing) && benchmark->status == GRIDLAB_OK) {
        timing->remembers |= !solver_unload();
        benchmark->status =
            solver_load(spec->problem, spec->libraries[timing->slice.layout % spec->library_count],
                        &benchmark->error);
    }
    predictor_flush(timing->slice.flush_branches);
}

/* Does the untimed work before an iteration. At the start of a pass that includes `renew`, which is
 * left out of the slice's account too. */
static bool reset(void *context) {
    Timing *timing = context;
    const Slice *slice = &timing->slice;
    if (timing->solved % timing->pass_solves == 0 &&
        (is_solver(timing) || slice->flush_branches > 0)) {
        stop_accounting(timing);
        renew(timing);
        start_accounting(timing);
    }
    if (slice->only_input > 0) {
        timing->benchmark->next = (slice->only_input - 1) % timing->benchmark->count;
    }
    return benchmark_reset(timing->benchmark);
}

/* Makes the solves of one iteration. This is the work that is timed. */
static bool iterate(void *context) {
    Timing *timing = context;
    bool done = true;
    for (uint64_t i = 0; i < timing->iteration_solves; i++) {
        done = timing->work(timing->benchmark);
    }
    timing->solved += timing->iteration_solves;
    return done;
}

/* Times one iteration by the work clock. If only one stage of the simulation is timed, benchmark.c
 * starts and stops that clock around each call of the stage instead. */
static bool iterate_by_work_clock(void *context) {
    Timing *timing = context;
    const bool is_stage = timing->benchmark->spec.phase.kind == PHASE_STAGE;
    if (!is_stage) {
        work_clock_start();
    }
    const bool done = iterate(timing);
    timing->iteration_seconds = is_stage ? timing->benchmark->stage_seconds : work_clock_stop();
    return done && benchmark_finish(timing->benchmark);
}

static double iteration_seconds(void *context) {
    return ((const Timing *)context)->iteration_seconds;
}

/* The warm-up comes last before the clock starts, after Google Benchmark's own set-up. */
static bool warm_up(void *context) {
    Timing *timing = context;
    while (timing->solved < timing->slice.warm_ups * timing->pass_solves && reset(timing)) {
        iterate(timing);
        benchmark_finish(timing->benchmark);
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
    const double cpu_ns = times.cpu_ns / (double)timing->iteration_solves;
    double wall_ns = times.wall_ns / (double)timing->iteration_solves;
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

void slice_time(Benchmark *benchmark, Slice slice, bool (*work)(void *context), Message *reply) {
    const bool resets = benchmark->spec.code->reset != NULL;
    Timing timing = {.benchmark = benchmark,
                     .slice = slice,
                     .work = work,
                     .pass_solves = slice.only_input > 0 ? 1 : benchmark->count};
    timing.iteration_solves = resets ? 1 : timing.pass_solves;
    timing.is_manual =
        resets || is_solver(&timing) || slice.flush_branches > 0 || slice.only_input > 0;
    if (slice.passes == 0) {
        renew(&timing);
        warm_up(&timing);
        reply->remembers = timing.remembers;
        return;
    }
    const ShimBenchmark shim = {
        .name = "slice",
        .iterations = (int64_t)(slice.passes * timing.pass_solves / timing.iteration_solves),
        .context = &timing,
        .start = warm_up,
        .reset = timing.is_manual ? reset : NULL,
        .work = timing.is_manual ? iterate_by_work_clock : iterate,
        .part_seconds = timing.is_manual ? iteration_seconds : NULL,
        .finish = finish};
    report(&timing, shim_time(&shim), reply);
}
