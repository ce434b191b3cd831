/* The worker protocol's requests, carried out through gridlab-gbench's command line and Google
 * Benchmark's JSON. A build of release 1.0 knows no other way. */
#pragma once

#include "bench/subject/outcome.h"
#include "bench/worker/protocol.h"

/* `reply` must be the last one, which keeps the answers. */
bool one_shot_ask(char *const *command, const Message *request, double load_seconds, double seconds,
                  Message *reply, Outcome *outcome, GError **error);
