/* gridlab's side of the conversation with a worker (core/subject/protocol.h). Only the runner uses
 * it.
 *
 * These fail only if the machine or the build does. A failure of the subject goes into `outcome`.
 */
#pragma once

#include "bench/core/subject/protocol.h"
#include "bench/core/subject/subject.h"

/* Start from `Worker worker = {0}`, and clear its child in the end. */
typedef struct {
    const char *name; /* of its subject */
    Outcome outcome;
    Child child;
    Message reply; /* the last */
} Worker;

bool worker_start(Worker *worker, ChildCommand command, const char *name, GError **error);

/* Waits until it is ready for requests. `load_seconds` is the allowance for reading the inputs. */
bool worker_await(Worker *worker, double load_seconds, GError **error);

/* Waits for the reply for at most `seconds`, besides the worker's waits for a CPU. */
bool worker_ask(Worker *worker, MessageKind kind, Slice slice, double seconds, GError **error);

/* Lets it end by itself, if it still runs. */
bool worker_close(Worker *worker, GError **error);
