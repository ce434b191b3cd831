#include "bench/subject/worker.h"

#include <stdlib.h>

#include "bench/subject/one_shot.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"

/* For a worker that runs none of the subject's code, even on a machine that stalls. */
enum { PATIENT_SECONDS = 60 };
/* Added to the time for loading, where a solver may already run code of its own. */
static const double STALL_SECONDS = 5;

static GStrv command(const WorkerSpec *spec) {
    const Subject *subject = spec->subject;
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    if (spec->wrapper != NULL) {
        g_strv_builder_addv(argv, (const char **)spec->wrapper);
    }
    g_strv_builder_add_many(argv, subject->build->gbench, "--problem", subject->problem->name,
                            "--phase", spec->phase.name, spec->one_shot ? NULL : "--serve", NULL);
    subject_add_options(subject, argv);
    for (guint i = 0; i < spec->paths->len; i++) {
        g_strv_builder_add_many(argv, "--input", g_ptr_array_index(spec->paths, i), NULL);
    }
    return g_strv_builder_end(argv);
}

static bool take_silence(Worker *worker, GError **error) {
    if (!child_finish(&worker->child, PATIENT_SECONDS, error)) {
        return false;
    }
    worker->outcome = outcome_of_ending(&worker->child.report);
    if (outcome_ok(&worker->outcome)) {
        worker->outcome = outcome_new(OUTCOME_CRASH, "called exit");
    }
    return worker->outcome.kind != OUTCOME_CRASH || scratch_check_space(NULL, error);
}

static bool receive(Worker *worker, double seconds, GError **error) {
    g_autofree char *line = child_read_line(&worker->child, seconds);
    const Message *reply = &worker->reply;
    if (line == NULL) {
        return take_silence(worker, error);
    }
    if (!message_parse(line, &worker->reply)) {
        worker->outcome = outcome_new(OUTCOME_CRASH, "its worker's reply was garbled");
    } else if (reply->kind == MESSAGE_FAILED && reply->fault == FAULT_ENVIRONMENT) {
        return failure(error, EXIT_SYSTEM, "cannot run %s: %s", worker->spec.subject->name,
                       reply->cause.message);
    } else if (reply->kind == MESSAGE_FAILED) {
        worker->outcome =
            outcome_new(reply->fault == FAULT_DECLINED ? OUTCOME_DECLINED : OUTCOME_CRASH, "%s",
                        reply->cause.message);
    }
    return true;
}

/* Nothing of the subject runs before the greeting, so a failure up to there is the build's. */
static bool greet(Worker *worker, GError **error) {
    const WorkerSpec *spec = &worker->spec;
    const char *program = spec->wrapper != NULL ? spec->wrapper[0] : spec->subject->build->gbench;
    if (!receive(worker, PATIENT_SECONDS, error)) {
        return false;
    }
    if (worker->child.guard == 0) {
        return child_blame_tool(&worker->child, program, error);
    }
    return (outcome_ok(&worker->outcome) && worker->reply.kind == MESSAGE_HELLO &&
            worker->reply.version == PROTOCOL_VERSION) ||
           failure(error, EXIT_SYSTEM, "%s does not speak version %d of the worker protocol",
                   program, PROTOCOL_VERSION);
}

bool worker_open(Worker *worker, WorkerSpec spec, GError **error) {
    worker->spec = spec;
    worker->outcome = spec.subject->unfit;
    message_start(&worker->reply, MESSAGE_DONE);
    if (spec.one_shot || !outcome_ok(&worker->outcome)) {
        return true;
    }
    g_auto(GStrv) argv = command(&spec);
    /* A sanitizer has an allocator of its own, and refuses to share it. */
    const bool probed =
        spec.counts_usage && strstr(build_fact(spec.subject->build, "flags"), "-fsanitize") == NULL;
    g_auto(GStrv) environment =
        probed ? paths_usage_environment(NULL) : g_strdupv(spec.subject->environment);
    /* Looking up a function at its first call would count as the subject's work. */
    const char *const eager[] = {spec.wrapper != NULL ? "LD_BIND_NOW=1" : NULL, NULL};
    const ChildCommand started = {
        (const char *const *)argv,
        NULL,
        environment != NULL ? (const char *const *)environment : eager,
        {.cpu_seconds = spec.cpu_seconds, .stack_bytes = subject_limits(spec.subject).stack_bytes}};
    return child_start(started, &worker->child, error) && greet(worker, error) &&
           receive(worker, spec.load_seconds + STALL_SECONDS, error);
}

static bool ask(Worker *worker, const Message *request, double seconds, GError **error) {
    if (!outcome_ok(&worker->outcome)) {
        return true;
    }
    if (worker->spec.one_shot) {
        g_auto(GStrv) argv = command(&worker->spec);
        return one_shot_ask(argv, request, worker->spec.load_seconds, seconds, &worker->reply,
                            &worker->outcome, error);
    }
    char line[256] = "";
    FILE *stream = fmemopen(line, sizeof line, "w");
    if (stream == NULL) {
        return failure(error, EXIT_SYSTEM, "out of memory");
    }
    message_write(request, stream);
    fclose(stream);
    child_send(&worker->child, line);
    return receive(worker, seconds, error);
}

bool worker_count(Worker *worker, double seconds, GError **error) {
    Message request;
    message_start(&request, MESSAGE_COUNT);
    request.iterations = worker->spec.paths->len;
    return ask(worker, &request, seconds, error);
}

bool worker_time(Worker *worker, Slice slice, double seconds, GError **error) {
    Message request;
    message_start(&request, MESSAGE_TIME);
    request.iterations = slice.iterations;
    request.warm_ups = slice.warm_ups;
    request.layout = slice.layout;
    request.only_input = slice.only_input;
    return ask(worker, &request, seconds, error);
}

bool worker_answers(Worker *worker, double seconds, GError **error) {
    Message request;
    message_start(&request, MESSAGE_ANSWERS);
    return ask(worker, &request, seconds, error);
}

bool worker_close(Worker *worker, GError **error) {
    return worker->child.guard == 0 || child_finish(&worker->child, PATIENT_SECONDS, error);
}

void worker_clear(Worker *worker) {
    child_clear(&worker->child);
}
