/* Single readings of one subject on each of a few inputs, for a search. */
#pragma once

#include "bench/core/subject/runner.h"
#include "bench/core/task/test.h"

/* Set `task`, `subject` and `phase`, and leave the rest 0. After a failure of the subject,
 * readings are 1. */
typedef struct {
    const Task *task;
    const Subject *subject;
    Phase phase;
    Outcome outcome;
    guint last; /* the input of the last reading, or of the failure */

    const GPtrArray *candidates; /* of Test */
    GPtrArray *paths;
    Runner runner;
    double costs[MAX_INPUTS]; /* each input's last reading */
    bool was_read[MAX_INPUTS];
    Answer answers[MAX_INPUTS]; /* those that were needed */
} Stopwatch;

/* Close it whether or not this succeeds. */
bool stopwatch_open(Stopwatch *stopwatch, const GPtrArray *candidates, GError **error);
void stopwatch_close(Stopwatch *stopwatch);

/* The first readings must go through the inputs in order. */
bool stopwatch_read(Stopwatch *stopwatch, guint input, double *nanoseconds, GError **error);

/* After the last reading. By then every output has been judged that differs from another on the
 * same input. */
bool stopwatch_collect(Stopwatch *stopwatch, GError **error);

/* After that, judges the output on an input that has been read. */
bool stopwatch_check(Stopwatch *stopwatch, guint input, GError **error);
