#include "bench/core/subject/worker.h"

#include "bench/core/base/scratch.h"

/* How long to wait for a worker while it runs none of the subject's code. This is enough even on a
 * machine that stalls. */
enum { PATIENT_SECONDS = 60 };
/* Added to the time for loading, where a solver may already run code of its own. */
static const double STALL_SECONDS = 5;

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
        return failure(error, EXIT_SYSTEM, "cannot run %s: %s", worker->name, reply->cause.message);
    } else if (reply->kind == MESSAGE_FAILED && reply->fault == FAULT_BINDING) {
        return failure(error, EXIT_USAGE, "%s cannot run as it would in a program: %s",
                       worker->name, reply->cause.message);
    } else if (reply->kind == MESSAGE_FAILED) {
        worker->outcome =
            outcome_new(reply->fault == FAULT_DECLINED ? OUTCOME_DECLINED : OUTCOME_CRASH, "%s",
                        reply->cause.message);
    }
    return true;
}

/* Nothing of the subject runs before the greeting, so a failure up to there is the build's. */
static bool greet(Worker *worker, const char *program, GError **error) {
    if (!receive(worker, PATIENT_SECONDS, error)) {
        return false;
    }
    if (worker->child.guard == 0) {
        return child_blame_tool(&worker->child, program, error);
    }
    worker->child.program = (GPid)worker->reply.process;
    if (!outcome_ok(&worker->outcome) || worker->reply.kind != MESSAGE_HELLO ||
        worker->reply.version != PROTOCOL_VERSION) {
        return failure(error, EXIT_SYSTEM, "%s does not speak version %d of the worker protocol",
                       program, PROTOCOL_VERSION);
    }
    return true;
}

bool worker_start(Worker *worker, ChildCommand command, const char *name, GError **error) {
    worker->name = name;
    return child_start(command, &worker->child, error);
}

bool worker_await(Worker *worker, double load_seconds, GError **error) {
    return greet(worker, worker->child.name, error) &&
           receive(worker, load_seconds + STALL_SECONDS, error);
}

bool worker_ask(Worker *worker, MessageKind kind, Slice slice, double seconds, GError **error) {
    Message request;
    message_start(&request, kind);
    request.slice = slice;
    char line[256] = "";
    FILE *stream = fmemopen(line, sizeof line, "w");
    if (stream == NULL) {
        return failure(error, EXIT_SYSTEM, "out of memory");
    }
    message_write(&request, stream);
    fclose(stream);
    child_send(&worker->child, line);
    return receive(worker, seconds, error);
}

bool worker_close(Worker *worker, GError **error) {
    return worker->child.guard == 0 || child_finish(&worker->child, PATIENT_SECONDS, error);
}
