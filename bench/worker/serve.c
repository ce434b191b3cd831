#include "bench/worker/serve.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "bench/support/progress.h"
#include "bench/worker/counting.h"
#include "bench/worker/solver.h"
#include "engine/error.h"
#include "variants/parallel.h"

/* A worker has one benchmark and one conversation. */
static struct {
    Message request, reply;
    Message answers; /* of the solves so far */
    bool prepared;
    double timed_from;
} session;

/* Keeps each input's first answer, and the first later one that differs. */
static bool work_and_compare(void *context) {
    Benchmark *benchmark = context;
    const size_t index = benchmark->next;
    const bool first = benchmark->worked == index;
    const bool done = benchmark_work(benchmark);
    const gridlab_answer *answer = &benchmark->inputs[index].answer;
    Message *kept = &session.answers;
    if (first) {
        kept->answers[index] = *answer;
    } else if (kept->changed_input == 0 && !answer_equal(&kept->answers[index], answer)) {
        kept->changed_input = index + 1;
        kept->changed_to = *answer;
    }
    return done;
}

static void choose_input(Benchmark *benchmark) {
    if (session.request.only_input > 0) {
        benchmark->next = (session.request.only_input - 1) % benchmark->count;
    }
}

/* The warm-up comes last before the clock starts, after Google Benchmark's own set-up. */
static bool warm_up(void *context) {
    Benchmark *benchmark = context;
    solver_choose(session.request.layout);
    choose_input(benchmark);
    for (uint64_t i = 0; i < session.request.warm_ups && benchmark_reset(benchmark); i++) {
        work_and_compare(benchmark);
        choose_input(benchmark);
    }
    session.timed_from = clock_seconds();
    return benchmark->status == GRIDLAB_OK;
}

static bool finish(void *context, const char **text) {
    session.reply.cost_ns =
        (clock_seconds() - session.timed_from) * 1e9 / (double)session.request.iterations;
    *text = "";
    return ((const Benchmark *)context)->status == GRIDLAB_OK;
}

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void time_slice(Benchmark *benchmark) {
    session.prepared = session.prepared || benchmark_prepare(benchmark);
    if (session.request.iterations == 0) {
        warm_up(benchmark);
        return;
    }
    ShimBenchmark shim = benchmark_for_shim(benchmark);
    shim.name = "slice";
    shim.iterations = (int64_t)session.request.iterations;
    shim.start = warm_up;
    shim.work = work_and_compare;
    shim.finish = finish;
    const ShimTimes times = shim_time(&shim);
    session.reply.sample.figures[FIGURE_WALL_NS] = times.wall_ns;
    /* Google Benchmark's CPU time covers the whole step, not the stage. */
    session.reply.sample.figures[FIGURE_CPU_NS] = shim.part_seconds == NULL ? times.cpu_ns : NAN;
}

static void count(Benchmark *benchmark) {
    const double wall = clock_seconds();
    const double cpu = cpu_seconds();
    double *figures = session.reply.sample.figures;
    session.prepared = counting_solve_each(benchmark, work_and_compare, &session.reply.sample);
    session.reply.cost_ns = (clock_seconds() - wall) * 1e9 / (double)benchmark->count;
    figures[FIGURE_CPU_NS] = (cpu_seconds() - cpu) * 1e9 / (double)benchmark->count;
    const PhaseKind phase = benchmark->spec.phase.kind;
    if (benchmark->spec.code == &phase_codes[phase] && phase <= PHASE_STEPS) {
        figures[FIGURE_SKIPPED_STEPS] = 0;
        for (size_t i = 0; i < benchmark->count; i++) {
            figures[FIGURE_SKIPPED_STEPS] +=
                benchmark->inputs[i].run.skipped / (double)benchmark->count;
        }
    }
}

static void give_answers(Benchmark *benchmark) {
    session.reply = session.answers;
    session.reply.answer_count = benchmark->worked;
    if (benchmark->spec.code->conclude != NULL) {
        session.reply.changed_input = 0;
        benchmark_conclude(benchmark, session.reply.answers);
    }
}

static void handle(Benchmark *benchmark, char *line) {
    const bool parsed = message_parse(line, &session.request);
    if (parsed && session.request.kind == MESSAGE_TIME) {
        time_slice(benchmark);
    } else if (parsed && session.request.kind == MESSAGE_COUNT) {
        count(benchmark);
    } else if (parsed && session.request.kind == MESSAGE_ANSWERS) {
        give_answers(benchmark);
    } else {
        benchmark->status =
            error_set(&benchmark->error, GRIDLAB_BAD_INPUT, "unknown request '%.40s'", line);
    }
    if (benchmark->spec.options.threads != 1) {
        parallel_end_threads(); /* or they would spin beside the next contestant */
    }
}

static gridlab_status send_reply(const Benchmark *benchmark, FILE *replies, gridlab_error *error) {
    if (benchmark->status != GRIDLAB_OK) {
        message_start(&session.reply, MESSAGE_FAILED);
        session.reply.fault =
            benchmark->status == GRIDLAB_DECLINED ? FAULT_DECLINED : FAULT_ENVIRONMENT;
        if (benchmark->spec.library_count > 0 && benchmark->status == SOLVER_FAULT) {
            session.reply.fault = FAULT_SOLVER;
        }
        session.reply.cause = benchmark->error;
    }
    message_write(&session.reply, replies);
    message_start(&session.reply, MESSAGE_DONE);
    return error_check_written(replies, error);
}

static gridlab_status converse(Benchmark *benchmark, FILE *requests, FILE *replies,
                               gridlab_error *error) {
    message_start(&session.answers, MESSAGE_DONE);
    message_start(&session.reply, MESSAGE_HELLO);
    session.reply.version = PROTOCOL_VERSION;
    gridlab_status status = send_reply(benchmark, replies, error);
    const BenchmarkSpec *spec = &benchmark->spec;
    benchmark->status =
        solver_load(spec->problem, spec->libraries, spec->library_count, &benchmark->error);
    benchmark_load(benchmark);
    for (char line[1024]; status == GRIDLAB_OK &&
                          (status = send_reply(benchmark, replies, error)) == GRIDLAB_OK &&
                          fgets(line, sizeof line, requests) != NULL;) {
        handle(benchmark, line);
    }
    benchmark_unload(benchmark);
    return status;
}

/* The conversation moves to other descriptors, where a solver's own reading and printing cannot
 * disturb it. */
gridlab_status serve(const BenchmarkSpec *spec, gridlab_error *error) {
    FILE *requests = fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "r");
    FILE *replies = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "w");
    if (requests == NULL || replies == NULL || freopen("/dev/null", "r", stdin) == NULL ||
        freopen("/dev/null", "w", stdout) == NULL) {
        return error_set(error, GRIDLAB_IO_ERROR, "cannot open the pipes: %s", strerror(errno));
    }
    Benchmark *benchmark = benchmark_new(spec);
    const gridlab_status status =
        benchmark != NULL ? converse(benchmark, requests, replies, error) : error_no_memory(error);
    free(benchmark);
    fclose(requests);
    fclose(replies);
    return status;
}
