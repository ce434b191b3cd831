#define _GNU_SOURCE
#include "bench/lab/worker/counting.h"

#include <dlfcn.h>
#include <math.h>

#include "bench/core/libexec/usage.h"
#include "bench/lab/worker/binding.h"
#include "bench/lab/worker/solver.h"

#if __has_include(<valgrind/callgrind.h>)
#include <valgrind/callgrind.h>
const bool counting_marks_solves = true;
#else
#define CALLGRIND_START_INSTRUMENTATION
#define CALLGRIND_TOGGLE_COLLECT
const bool counting_marks_solves = false;
#endif

static const UsageProbe *probe;
static bool reset_changed_state;

/* callgrind has a switch for collecting in each thread, and every switch starts on. So this
 * thread's switch is turned off until the solve begins, and any thread that the solve starts is
 * counted whole. */
static void start_callgrind(void) {
    static bool started;
    if (!started) {
        started = true;
        CALLGRIND_START_INSTRUMENTATION;
        CALLGRIND_TOGGLE_COLLECT;
    }
}

static void switch_counting(bool on) {
    if (probe != NULL) {
        probe->count(on);
    }
    CALLGRIND_TOGGLE_COLLECT;
}

static void add_usage(Usage usage, size_t inputs, Sample *sample) {
    double *figures = sample->figures;
    figures[FIGURE_PEAK_STACK_BYTES] =
        fmax(figures[FIGURE_PEAK_STACK_BYTES], (double)usage.peak_stack_bytes);
    if (binding_has_user_malloc()) {
        return; /* the probe sees only the C library's allocator */
    }
    figures[FIGURE_ALLOCATIONS] =
        fmax(0, figures[FIGURE_ALLOCATIONS]) + (double)usage.allocations / (double)inputs;
    figures[FIGURE_ALLOCATED_BYTES] =
        fmax(0, figures[FIGURE_ALLOCATED_BYTES]) + (double)usage.allocated_bytes / (double)inputs;
    figures[FIGURE_PEAK_HEAP_BYTES] =
        fmax(figures[FIGURE_PEAK_HEAP_BYTES], (double)usage.peak_heap_bytes);
}

/* Only the first reset is watched, because reading a library's variables takes time. */
static bool reset_and_watch(Benchmark *benchmark) {
    if (benchmark->spec.code->reset_batch == NULL || benchmark->next > 0) {
        return benchmark_reset(benchmark);
    }
    const uint64_t before = solver_state();
    const bool done = benchmark_reset(benchmark);
    reset_changed_state = solver_state() != before;
    return done;
}

bool counting_reset_changed_state(void) {
    return reset_changed_state;
}

/* The peaks of heap and stack include the preparation of the state that a phase starts from. The
 * counts of allocations and instructions cover only the phase itself. */
static void solve_next(Benchmark *benchmark, bool (*work)(void *context), Sample *sample) {
    const bool whole = benchmark->spec.phase.kind != PHASE_STAGE;
    if (probe != NULL) {
        probe->start();
    }
    if (benchmark_perform(benchmark, benchmark->spec.code->prepare, benchmark->next) &&
        reset_and_watch(benchmark)) {
        start_callgrind();
        if (whole) {
            switch_counting(true);
        }
        work(benchmark);
        if (whole) {
            switch_counting(false);
        }
    }
    if (probe != NULL) {
        add_usage(probe->stop(), benchmark->count, sample);
    }
    benchmark_finish(benchmark);
}

bool counting_solve_each(Benchmark *benchmark, bool (*work)(void *context), Sample *sample) {
    probe = dlsym(RTLD_DEFAULT, USAGE_PROBE);
    if (probe != NULL && binding_has_user_malloc()) {
        probe->watch(binding_see_allocation);
    }
    benchmark->stage_switched = switch_counting;
    benchmark->next = 0;
    for (size_t i = 0; i < benchmark->count && benchmark->status == GRIDLAB_OK; i++) {
        solve_next(benchmark, work, sample);
    }
    benchmark->stage_switched = NULL;
    if (!binding_check_allocations(&benchmark->error)) {
        benchmark->status = SOLVER_FAULT;
    }
    return benchmark->status == GRIDLAB_OK;
}
