/* A race, from its suite to its compared results. `bench`, `run`, `diff` and `grade` use it.
 *
 * The suite becomes a plan of cases (lab/plan/). For each case, race.c makes the inputs (inputs.h),
 * has the case's meter verify the contestants and set their pace (meter.h), and plays rounds until
 * the stop rule ends them (stop_rule.h). The recorder writes each round's rows (recorder.h). In a
 * joint plan it then comes back to the cases that are still in doubt. */
#pragma once

#include "bench/lab/measure/recorder.h"

/* Where the rows go. */
typedef struct {
    const char *command; /* the text of each row's column `command` */
    RecordMode mode;
    const char *path; /* for a mode that has a file */
} Recording;

/* Start from `Race race = {0}`. */
typedef struct {
    Suite *suite;
    Plan *plan;
    Recorder *recorder;
    Results *results; /* the recorder's */
    bool faulty;      /* a contestant was wrong or crashed */
} Race;

/* The race owns the suite from here on. The plan is made and its tools are found first, so that no
 * results file is made for a race that cannot start. The choices must outlive the race. */
bool race_open(Race *race, Suite *suite, const Choices *choices, Recording recording,
               GError **error);

/* Plays the rounds of every case. It then compares whatever rows there are, even after a failure or
 * Ctrl-C. Unless `quiet`, it names each case and each failure. */
bool race_run(Race *race, bool quiet, GError **error);

void race_clear(Race *race);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Race, race_clear)
