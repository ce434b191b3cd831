#include "bench/lab/worker/serve.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/linux.h"
#include "bench/lab/worker/binding.h"
#include "bench/lab/worker/counting.h"
#include "bench/lab/worker/pages.h"
#include "bench/lab/worker/sampling.h"
#include "bench/lab/worker/slice.h"
#include "bench/lab/worker/solver.h"
#include "bench/lab/worker/work_clock.h"
#include "engine/error.h"
#include "variants/parallel.h"

/* A worker has one benchmark and one conversation. */
static struct {
    Message request, reply;
    Message answers; /* of the solves so far */
    bool prepared;
} session;

/* Keeps each input's first answer, and the first later one that differs. */
static bool work_and_compare(void *context) {
    Benchmark *benchmark = context;
    const size_t index = benchmark->next;
    const bool first = benchmark->worked == index;
    const bool done = benchmark_work(benchmark);
    sampling_mark(false); /* comparing is no part of the solve */
    const gridlab_answer *answer = &benchmark->inputs[index].answer;
    Message *so_far = &session.answers;
    if (first) {
        so_far->answers[index] = *answer;
    } else if (so_far->changed_input == 0 && !answer_equal(&so_far->answers[index], answer)) {
        so_far->changed_input = index + 1;
        so_far->changed_to = *answer;
    }
    return done;
}

static void time_slice(Benchmark *benchmark) {
    pages_keep();
    /* A prepared state may point to the code of the layout that made it. */
    if (benchmark_use_layout(benchmark, session.request.slice.layout) || !session.prepared) {
        session.prepared = benchmark_prepare(benchmark);
    }
    slice_time(benchmark, session.request.slice, work_and_compare, &session.reply);
}

/* Solves each input once, outside any slice, and replies with the memory and the rough time of a
 * solve. This is how a contestant is verified and counted. */
static void count(Benchmark *benchmark) {
    const double wall = clock_seconds() - work_clock_waited();
    const double other_threads = other_threads_seconds();
    const double cpu = cpu_seconds();
    double *figures = session.reply.sample.figures;
    session.prepared = counting_solve_each(benchmark, work_and_compare, &session.reply.sample);
    const double seconds = fmax(0, clock_seconds() - work_clock_waited() - wall);
    session.reply.cost_ns = seconds * 1e9 / (double)benchmark->count;
    /* The CPU time of a thread that is still running on another CPU may not be accounted yet, so
     * the threads are counted too. */
    session.reply.has_threads = linux_count_threads() > 1 ||
                                threads_took_part(other_threads_seconds() - other_threads, seconds);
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

/* Counts a user's code once it is warm, and finds out whether those solves leave anything behind.
 */
static void count_user_code(Benchmark *benchmark) {
    const double cpu = cpu_seconds();
    benchmark_warm_up(benchmark);
    session.reply.warm_up_ns = (uint64_t)((cpu_seconds() - cpu) * 1e9);
    if (benchmark->status == GRIDLAB_OK) {
        const uint64_t before = solver_state();
        count(benchmark);
        session.reply.keeps_state = solver_state() != before || solver_may_hide_state();
        session.reply.shares_state = counting_reset_changed_state();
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
        if (benchmark->spec.library_count > 0) {
            count_user_code(benchmark);
        } else {
            count(benchmark);
        }
    } else if (parsed && session.request.kind == MESSAGE_ANSWERS) {
        give_answers(benchmark);
    } else {
        benchmark->status =
            error_set(&benchmark->error, GRIDLAB_BAD_INPUT, "unknown request '%.40s'", line);
    }
    if (benchmark->spec.options.threads != 1 || benchmark->spec.library_count > 0) {
        parallel_end_threads(); /* idle OpenMP threads would spin while a rival is timed */
    }
}

static gridlab_status send_reply(const Benchmark *benchmark, FILE *replies, gridlab_error *error) {
    if (benchmark->status != GRIDLAB_OK) {
        message_start(&session.reply, MESSAGE_FAILED);
        session.reply.fault =
            benchmark->status == GRIDLAB_DECLINED ? FAULT_DECLINED : FAULT_ENVIRONMENT;
        if (benchmark->spec.library_count > 0 && benchmark->status == SOLVER_FAULT) {
            session.reply.fault = binding_is_refused() ? FAULT_BINDING : FAULT_SOLVER;
        }
        session.reply.cause = benchmark->error;
    }
    message_write(&session.reply, replies);
    message_start(&session.reply, MESSAGE_DONE);
    return error_check_written(replies, error);
}

/* Greets gridlab, loads the inputs and any user's library, and then answers requests until there
 * are no more. */
static gridlab_status converse(Benchmark *benchmark, FILE *requests, FILE *replies,
                               gridlab_error *error) {
    message_start(&session.answers, MESSAGE_DONE);
    message_start(&session.reply, MESSAGE_HELLO);
    session.reply.version = PROTOCOL_VERSION;
    session.reply.process = (uint64_t)getpid();
    gridlab_status status = send_reply(benchmark, replies, error);
    benchmark_load(benchmark);
    char line[1024];
    while (status == GRIDLAB_OK) {
        status = send_reply(benchmark, replies, error);
        if (status != GRIDLAB_OK || fgets(line, sizeof line, requests) == NULL) {
            break;
        }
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
    sampling_open();
    Benchmark *benchmark = benchmark_new(spec);
    const gridlab_status status =
        benchmark != NULL ? converse(benchmark, requests, replies, error) : error_no_memory(error);
    free(benchmark);
    fclose(requests);
    fclose(replies);
    return status;
}
