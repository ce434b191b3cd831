/* Times one subject on each of a few inputs, for a hunt. A reading is the time of a single
 * solve. */
#pragma once

#include "bench/core/subject/runner.h"
#include "bench/core/task/test.h"

/* Set `task`, `subject` and `phase`, and leave the rest 0. Once the subject has failed, nothing
 * more is run, and every reading is 1 ns. */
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

/* Call this after the last reading. Where the subject gave different outputs on one input, all of
 * them have been judged when it returns. */
bool stopwatch_collect(Stopwatch *stopwatch, GError **error);

/* Judges the output on an input that has been read. Call it after stopwatch_collect. */
bool stopwatch_check(Stopwatch *stopwatch, guint input, GError **error);
