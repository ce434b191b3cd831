#include "bench/subject/worker.h"

#include <inttypes.h>
#include <stdlib.h>

#include "bench/support/paths.h"
#include "bench/support/scratch.h"
#include "bench/support/words.h"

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
                            "--phase", spec->phase.name, "--serve", NULL);
    if (spec->addresses != 0) {
        g_autofree char *option = g_strdup_printf("--addresses=%" PRIu64, spec->addresses);
        g_strv_builder_add(argv, option);
    }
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
    worker->child.program = (GPid)worker->reply.process;
    return (outcome_ok(&worker->outcome) && worker->reply.kind == MESSAGE_HELLO &&
            worker->reply.version == PROTOCOL_VERSION) ||
           failure(error, EXIT_SYSTEM, "%s does not speak version %d of the worker protocol",
                   program, PROTOCOL_VERSION);
}

bool worker_open(Worker *worker, WorkerSpec spec, GError **error) {
    worker->spec = spec;
    worker->outcome = spec.subject->unfit;
    message_start(&worker->reply, MESSAGE_DONE);
    if (!outcome_ok(&worker->outcome)) {
        return true;
    }
    g_auto(GStrv) argv = command(&spec);
    /* A sanitizer has an allocator of its own, and refuses to share it. */
    const bool probed =
        spec.counts_usage && strstr(build_fact(spec.subject->build, "flags"), "-fsanitize") == NULL;
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    g_auto(GStrv) for_probe = probed ? paths_usage_environment(NULL) : NULL;
    strv_builder_add_all(settings, for_probe);
    strv_builder_add_all(settings, spec.subject->environment);
    if (spec.wrapper != NULL) {
        /* Looking up a function at its first call would count as the subject's work. */
        g_strv_builder_add(settings, "LD_BIND_NOW=1");
    }
    g_auto(GStrv) environment = g_strv_builder_end(settings);
    const ChildCommand started = {
        .argv = (const char *const *)argv,
        .environment = (const char *const *)environment,
        .limits = {.cpu_seconds = spec.cpu_seconds,
                   .stack_bytes = subject_limits(spec.subject).stack_bytes}};
    return child_start(started, &worker->child, error) && greet(worker, error) &&
           receive(worker, spec.load_seconds + STALL_SECONDS, error);
}

static bool ask(Worker *worker, const Message *request, double seconds, GError **error) {
    if (!outcome_ok(&worker->outcome)) {
        return true;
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
    return ask(worker, &request, seconds, error);
}

bool worker_time(Worker *worker, Slice slice, double seconds, GError **error) {
    Message request;
    message_start(&request, MESSAGE_TIME);
    request.slice = slice;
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
